input_sources = []
