"""What keeps one caller from using up a process: its rate, its heavy requests, and the bytes in flight."""
