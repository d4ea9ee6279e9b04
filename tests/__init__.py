import gc

gc.set_threshold(20_000)  # as a server does; set this early, it also takes a fifth off the time of the imports
