"""Reading and writing what people and programs send: files, commands and dice expressions."""
