"""Pages that are already on disk: files, mirrored folders and WARC archives."""
