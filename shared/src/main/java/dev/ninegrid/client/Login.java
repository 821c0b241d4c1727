package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.protocol.net.Fingerprint;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import org.jspecify.annotations.Nullable;

/** A player's name and credentials. {@link #toString} includes no secret. */
public final class Login {
    private final Wire.RealmRequest request;
    private final @Nullable String fingerprint;

    private Login(Wire.RealmRequest request, @Nullable String fingerprint) {
        this.request = request;
        this.fingerprint = fingerprint;
    }

    private static Login of(Wire.RealmRequest.Kind kind, String name, String password) {
        return new Login(
                Wire.RealmRequest.newBuilder()
                        .setKind(kind)
                        .setName(UntrustedText.clean(name))
                        .setPassword(password)
                        .build(),
                null);
    }

    /** Nothing is saved for a guest until {@link GameClient#register}, and no guest can have an account's name. */
    public static Login guest(String name) {
        return of(Wire.RealmRequest.Kind.GUEST, name, "");
    }

    public static Login account(String name, String password) {
        return of(Wire.RealmRequest.Kind.LOG_IN, name, password);
    }

    /** Registers, and fails if the name is taken. */
    public static Login newAccount(String name, String password) {
        return of(Wire.RealmRequest.Kind.REGISTER, name, password);
    }

    /** Logs in, or registers if there is no such account. */
    public static Login accountOrNew(String name, String password) {
        return of(Wire.RealmRequest.Kind.LOG_IN_OR_REGISTER, name, password);
    }

    /** Logs in as an admin, with the key that an embedded server gave to the program that started it. */
    @Internal
    public static Login owner(String name, String key) {
        return of(Wire.RealmRequest.Kind.OWNER, name, key);
    }

    /** For a server that asks everyone for one password. */
    public Login withServerPassword(String password) {
        return new Login(request.toBuilder().setServerPassword(password).build(), fingerprint);
    }

    /**
     * Accepts only the certificate with this fingerprint, regardless of earlier pins, and pins nothing. Null removes
     * the requirement.
     *
     * @throws IllegalArgumentException with a message for the player, if the text is no fingerprint
     */
    public Login withFingerprint(@Nullable String typed) {
        return new Login(request, typed == null ? null : Fingerprint.require(typed));
    }

    public String name() {
        return request.getName();
    }

    @Internal
    public Wire.RealmRequest request() {
        return request;
    }

    @Internal
    public @Nullable String fingerprint() {
        return fingerprint;
    }

    @Override
    public String toString() {
        return request.getKind() + " " + name();
    }
}
