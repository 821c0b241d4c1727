package dev.ninegrid.server.store;

/**
 * A message that a zone has sent to a player.
 *
 * @param number counts up within one outbox, so that a write which is repeated posts nothing twice
 */
public record OutgoingMessage(long number, String game, String recipient, String body) {}
