package dev.ninegrid.fx.chat;

/**
 * A link at the end of one of the window's own notices. It is no part of a {@link dev.ninegrid.client.ChatLine}, so
 * neither a server nor another player can send one.
 */
public record LocalLink(String text, Runnable action) {}
