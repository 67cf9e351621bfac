subdir('coro-split')
subdir('structurizecfg')
