package dev.furrow.app;

/**
 * Marks a record or an enum as an event, so that an {@link App} finds and registers it. An event
 * that lacks the mark can still be sent.
 */
public interface Event {}
