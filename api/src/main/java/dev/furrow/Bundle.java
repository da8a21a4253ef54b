package dev.furrow;

/**
 * Marks a record whose fields are components or other bundles, to be spawned, set or returned
 * together. A bundle is not stored itself, and holds each component type at most once.
 */
public interface Bundle {}
