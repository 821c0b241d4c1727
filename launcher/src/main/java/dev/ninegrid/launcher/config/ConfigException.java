package dev.ninegrid.launcher.config;

/** A setting is wrong. The message is for the operator, and holds no password. */
public final class ConfigException extends Exception {
    private static final long serialVersionUID = 1;

    ConfigException(String message) {
        super(message);
    }
}
