"""What a scheme version says and which answers fit it. No Django."""
