"""The API."""

from fastapi import APIRouter

router = APIRouter()
