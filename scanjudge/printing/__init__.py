"""What goes to a printer: playing sheets, kits, and the PDF with its fonts."""
