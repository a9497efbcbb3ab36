"""What any program needs: errors, text, progress, safe writing and limits."""
