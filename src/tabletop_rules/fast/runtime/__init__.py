"""What all compiled code needs: caches, threads, and the games and bots that it knows."""
