"""Writes the manual's reference pages from the code: python -m docs.generator"""
