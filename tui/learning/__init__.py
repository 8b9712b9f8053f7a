"""Getting better: hints, the tutor, lessons, grades and training."""
