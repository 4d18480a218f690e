"""What commands write: files that harm no other, and progress."""
