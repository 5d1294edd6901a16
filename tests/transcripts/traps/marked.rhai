fn marked() { 1 }
