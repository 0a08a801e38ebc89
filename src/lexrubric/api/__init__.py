"""What `import lexrubric` offers. These modules import the engines only when called, to start quickly."""
