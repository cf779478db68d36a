"""Judges an evolution: follows its progress, chooses its champion, and says whether it improved."""
