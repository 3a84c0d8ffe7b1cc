"""What an event hands out: sheets, lists, pictures and exports, a module each."""
