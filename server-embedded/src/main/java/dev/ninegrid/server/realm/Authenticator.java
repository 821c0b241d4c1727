package dev.ninegrid.server.realm;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.protocol.wire.Wire.RealmRequest.Kind;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.net.ClientOrigin;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.account.AccountSession;
import dev.ninegrid.server.store.account.PasswordHasher;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Ticker;
import java.net.InetAddress;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Accepts or refuses a login, registration or password change. Blocks on the database and on hashing. Thread-safe. */
final class Authenticator {
    private static final String SERVER_PASSWORD = "";

    private final LoginPolicy policy;
    private final Database database;
    private final StoreHealth health;
    private final LoginThrottles throttles;
    private final PasswordHasher passwords = new PasswordHasher();
    private final SecretTokens secrets = new SecretTokens();

    private final InstantSource clock;

    /** Recent logins by name, so that guests who were playing can reconnect while the database is down. */
    private final Map<String, Identity> admitted = Collections.synchronizedMap(new LruMap<>());

    /** The digests of the sessions that have given the server's password. */
    private final Set<String> knownSessions = Collections.synchronizedSet(Collections.newSetFromMap(new LruMap<>()));

    record LoginResult(Identity identity, ByteString session, boolean newAccount) {}

    /**
     * What the directory knew about the requested name when the request arrived.
     *
     * @param answered false if the directory was not asked, or did not answer
     * @param holder the online player who has the name or one that looks like it
     * @param full whether the server has no room for a newly registered player
     */
    record NameStatus(boolean answered, @Nullable Identity holder, boolean full) {}

    private record LoginAttempt(Wire.RealmRequest request, String name, InetAddress address, NameStatus nameStatus) {
        ClientOrigin origin() {
            return ClientOrigin.of(address);
        }

        String sessionDigest() {
            return SecretTokens.digest(request.getSession());
        }

        /** Whether the identity is from an earlier login of the same client. */
        boolean is(Identity earlier) {
            return earlier.session().equals(sessionDigest())
                    && UntrustedText.nameKey(earlier.name()).equals(UntrustedText.nameKey(name))
                    && earlier.owner() == (request.getKind() == Kind.OWNER);
        }

        Optional<Identity> ownPlayerInWorld() {
            return Optional.ofNullable(nameStatus.holder()).filter(this::is);
        }

        LoginResult pass(String spelling, long account, ByteString session) {
            return new LoginResult(
                    new Identity(
                            spelling, account, SecretTokens.digest(session), address, request.getKind() == Kind.OWNER),
                    session,
                    false);
        }

        LoginResult pass(Account account, ByteString session) {
            return pass(account.name(), account.id(), session);
        }
    }

    Authenticator(LoginPolicy policy, Database database, StoreHealth health, Ticker ticker, InstantSource clock) {
        this.clock = clock;
        this.policy = policy;
        this.database = database;
        this.health = health;
        throttles = new LoginThrottles(ticker);
    }

    static boolean needsHashing(Wire.RealmRequest request) {
        return request.getKind() != Kind.GUEST && request.getKind() != Kind.OWNER && !resumesAccount(request);
    }

    private static boolean resumesAccount(Wire.RealmRequest request) {
        return request.getKind() == Kind.LOG_IN && !request.getSession().isEmpty();
    }

    /** Whether the decision depends on who has the name in the world. */
    boolean needsHolder(Wire.RealmRequest request) {
        boolean mayRegister = request.getKind() == Kind.REGISTER || request.getKind() == Kind.LOG_IN_OR_REGISTER;
        return (mayRegister || health.problem().isPresent())
                && UntrustedText.nameProblem(request.getName()).isEmpty();
    }

    LoginResult decide(Wire.RealmRequest request, InetAddress address, NameStatus nameStatus)
            throws DisconnectException {
        refuseIf(UntrustedText.nameProblem(request.getName()), Code.BAD_NAME);
        var attempt = new LoginAttempt(request, UntrustedText.clean(request.getName()), address, nameStatus);
        checkServerSecret(attempt);
        // Fails fast, so that queued logins do not each wait for the database's time-out.
        if (health.fails(StoreHealth.Operation.READING)
                || (needsHashing(request) && health.problem().isPresent())) {
            return withoutDatabase(attempt);
        }
        try {
            LoginResult result = isClearedGuest(attempt)
                    ? attempt.pass(attempt.name(), 0, sessionOf(request))
                    : withDatabase(attempt);
            admitted.put(UntrustedText.nameKey(attempt.name()), result.identity());
            knownSessions.add(result.identity().session());
            return result;
        } catch (StoreException failure) {
            health.failed(StoreHealth.Operation.WRITING, failure);
            return withoutDatabase(attempt);
        }
    }

    private void checkServerSecret(LoginAttempt attempt) throws DisconnectException {
        Wire.RealmRequest request = attempt.request();
        boolean owner = request.getKind() == Kind.OWNER;
        String given = owner ? request.getPassword() : request.getServerPassword();
        if (owner
                ? SecretTokens.match(given, policy.ownerKey())
                : policy.password().isEmpty()) {
            return;
        }
        if (owner) {
            throw new DisconnectException(
                    Code.FORBIDDEN, "That is not this server's key. Log in with an account, or as a guest.");
        }
        if (given.isEmpty()) {
            throw new DisconnectException(
                    Code.SERVER_PASSWORD, UserMessage.of("This server has a password. Ask its host for it."));
        }
        // Someone else's mistakes at the same address must not keep a player from reconnecting.
        if (!knownSessions.contains(attempt.sessionDigest())) {
            throttles.beforeGuess(attempt.origin(), SERVER_PASSWORD);
        }
        if (!SecretTokens.match(given, policy.password())) {
            throw throttles.failed(
                    attempt.origin(),
                    SERVER_PASSWORD,
                    Code.SERVER_PASSWORD,
                    UserMessage.of("That is not the server's password. Ask its host for it."));
        }
    }

    /**
     * Without the database an account's session cannot be checked, so it is accepted only if its player is still
     * online.
     */
    private LoginResult withoutDatabase(LoginAttempt attempt) throws DisconnectException {
        Wire.RealmRequest request = attempt.request();
        Identity known = attempt.ownPlayerInWorld()
                .or(() -> Optional.ofNullable(admitted.get(UntrustedText.nameKey(attempt.name())))
                        .filter(earlier -> attempt.is(earlier) && (earlier.owner() || !earlier.hasAccount())))
                .orElse(null);
        if (known != null && !needsHashing(request)) {
            return attempt.pass(known.name(), known.account(), request.getSession());
        }
        if (request.getKind() == Kind.OWNER) {
            return attempt.pass(attempt.name(), 0, sessionOf(request));
        }
        throw new DisconnectException(
                Code.UNAVAILABLE,
                UserMessage.of(
                        "The server cannot use its database just now, so it cannot log you in. Try again in a while."));
    }

    private boolean isClearedGuest(LoginAttempt attempt) throws StoreException {
        return attempt.request().getKind() == Kind.GUEST
                && policy.guests()
                && ConfusableNames.newNameProblem(attempt.name()).isEmpty()
                && database.guestPrecheck().clears(attempt.name(), attempt.address());
    }

    private LoginResult withDatabase(LoginAttempt attempt) throws DisconnectException, StoreException {
        Wire.RealmRequest request = attempt.request();
        Account account = database.accounts().find(attempt.name()).orElse(null);
        if (request.getKind() == Kind.OWNER) {
            return asOwner(attempt, account);
        }
        refuseIf(
                database.bans()
                        .find(attempt.name(), attempt.address(), clock.instant())
                        .map(KickReasons::banned),
                Code.BANNED);
        if (needsHashing(request)) {
            throttles.beforeHash(attempt.origin());
        }
        return switch (request.getKind()) {
            case GUEST -> asGuest(attempt, account);
            case LOG_IN -> resumesAccount(request) ? resume(attempt, account) : logIn(attempt, account);
            case REGISTER -> register(attempt, account);
            case LOG_IN_OR_REGISTER -> account == null ? register(attempt, null) : logIn(attempt, account);
            case CHANGE_PASSWORD -> changePassword(attempt, account);
            default ->
                throw new DisconnectException(
                        Code.MALFORMED, "The server knows no such kind of login. Update it, or use an older client.");
        };
    }

    private LoginResult asOwner(LoginAttempt attempt, @Nullable Account account) throws StoreException {
        Account own = account != null
                ? account
                : database.accounts().createLocal(attempt.name()).orElse(null);
        ByteString session = sessionOf(attempt.request());
        return own == null ? attempt.pass(attempt.name(), 0, session) : attempt.pass(own, session);
    }

    private LoginResult asGuest(LoginAttempt attempt, @Nullable Account account)
            throws DisconnectException, StoreException {
        if (account != null && hasSessionOf(attempt, account)) {
            // They have registered, and the answer was lost.
            return attempt.pass(account, attempt.request().getSession());
        }
        if (account != null) {
            throw new DisconnectException(
                    Code.NEEDS_ACCOUNT,
                    UserMessage.of(
                            "The name '%s' belongs to an account. Log in with its password, or choose another name.",
                            account.name()));
        }
        if (!policy.guests()) {
            throw new DisconnectException(
                    Code.NEEDS_ACCOUNT,
                    UserMessage.of(
                            "This server admits no guests. %s",
                            policy.registration()
                                    ? UserMessage.of("Log in, or register.")
                                    : UserMessage.of("Log in, or ask its host for an account.")));
        }
        checkNewName(attempt);
        return attempt.pass(attempt.name(), 0, sessionOf(attempt.request()));
    }

    /** Checks the name and address of a guest or a new account. Existing accounts are exempt from these checks. */
    private void checkNewName(LoginAttempt attempt) throws DisconnectException, StoreException {
        refuseIf(ConfusableNames.newNameProblem(attempt.name()), Code.BAD_NAME);
        if (database.bans().coversGuestOrNewAccount(attempt.name(), attempt.address(), clock.instant())) {
            throw new DisconnectException(
                    Code.BANNED,
                    UserMessage.of("A player with your address or a name like yours is banned from this server."
                            + " Log in if you have an account, or ask the server's host."));
        }
        refuseIf(
                database.accounts().lookingLike(attempt.name()).stream()
                        .findFirst()
                        .map(alike -> UserMessage.of(
                                "That name looks like the account '%s'. Choose another name.", alike.name())),
                Code.NAME_TAKEN);
    }

    private boolean hasSessionOf(LoginAttempt attempt, Account account) throws StoreException {
        return database.sessions().isValid(account.id(), attempt.sessionDigest(), clock.instant());
    }

    private AccountSession toStore(ByteString session) {
        return AccountSession.usedAt(SecretTokens.digest(session), clock.instant());
    }

    /**
     * Keeps the client's session if it has one. Only for logins that do not rely on the session as proof of identity.
     */
    private ByteString sessionOf(Wire.RealmRequest request) {
        return request.getSession().isEmpty() ? secrets.next() : request.getSession();
    }

    private LoginResult resume(LoginAttempt attempt, @Nullable Account account)
            throws DisconnectException, StoreException {
        if (account == null || !hasSessionOf(attempt, account)) {
            throw new DisconnectException(
                    Code.TAKEN_OVER,
                    UserMessage.of(
                            "The session of '%s' has ended: it has expired, or the account has logged in somewhere"
                                    + " else or been changed. Log in again.",
                            attempt.name()));
        }
        return attempt.pass(account, attempt.request().getSession());
    }

    private LoginResult logIn(LoginAttempt attempt, @Nullable Account account)
            throws DisconnectException, StoreException {
        Account verified = checkPassword(attempt, account);
        ByteString session = secrets.next();
        requireUnchanged(database.sessions().begin(verified, toStore(session)));
        return attempt.pass(verified, session);
    }

    private LoginResult changePassword(LoginAttempt attempt, @Nullable Account account)
            throws DisconnectException, StoreException {
        String next = attempt.request().getNewPassword();
        refuseIf(UntrustedText.passwordProblem(next), Code.WEAK_PASSWORD);
        Account verified = checkPassword(attempt, account);
        ByteString session = sessionOf(attempt.request());
        requireUnchanged(database.accounts().changePassword(verified, passwords.hash(next), toStore(session)));
        return attempt.pass(verified, session);
    }

    /** Checks the password. Names are public, so saying that a name has no account reveals nothing. */
    private Account checkPassword(LoginAttempt attempt, @Nullable Account account) throws DisconnectException {
        throttles.beforeGuess(attempt.origin(), attempt.name());
        if (account == null) {
            throw throttles.failed(
                    attempt.origin(),
                    attempt.name(),
                    Code.BAD_LOGIN,
                    UserMessage.of(
                            "There is no account called '%s'. Check the spelling, or register it.", attempt.name()));
        }
        String hash = account.passwordHash();
        if (hash == null || !passwords.matches(attempt.request().getPassword(), hash)) {
            throw throttles.failed(
                    attempt.origin(),
                    attempt.name(),
                    Code.BAD_LOGIN,
                    UserMessage.of(
                            "That is not the password of '%s'. Try again, or ask the server's host to set a new one.",
                            account.name()));
        }
        return account;
    }

    private LoginResult register(LoginAttempt attempt, @Nullable Account account)
            throws DisconnectException, StoreException {
        String password = attempt.request().getPassword();
        if (!policy.registration()) {
            throw new DisconnectException(
                    Code.FORBIDDEN, UserMessage.of("This server takes no new accounts. Ask its host for one."));
        }
        var taken = new DisconnectException(
                Code.NAME_TAKEN,
                UserMessage.of("The name '%s' is taken. Log in if it is yours, or choose another.", attempt.name()));
        if (account != null && hasSessionOf(attempt, account)) {
            // A guest tries again, since the first answer was lost.
            return attempt.pass(
                    checkPassword(attempt, account), attempt.request().getSession());
        }
        if (account != null) {
            throw taken;
        }
        checkNewName(attempt);
        refuseIf(UntrustedText.passwordProblem(password), Code.WEAK_PASSWORD);
        if (attempt.ownPlayerInWorld().isEmpty()) {
            requireRoomFor(attempt.nameStatus());
        }
        throttles.beforeRegistration(attempt.origin());
        // A guest keeps their session, and so their unit.
        ByteString session = sessionOf(attempt.request());
        long id = attempt.pass(attempt.name(), 0, session).identity().futureAccount();
        Account made = database.accounts()
                .create(id, attempt.name(), passwords.hash(password), toStore(session))
                .orElseThrow(() -> taken);
        database.mutes().inherit(made.name(), attempt.address(), clock.instant());
        return new LoginResult(attempt.pass(made, session).identity(), session, true);
    }

    private static void requireRoomFor(NameStatus nameStatus) throws DisconnectException {
        if (!nameStatus.answered()) {
            throw new DisconnectException(
                    Code.UNAVAILABLE,
                    UserMessage.of("A part of the server does not answer just now. Try again in a while."));
        }
        Identity holder = nameStatus.holder();
        if (holder != null) {
            throw new DisconnectException(
                    Code.NAME_TAKEN,
                    UserMessage.of(
                            "A guest is playing as '%s'. If that is you, type /register there to keep what you have."
                                    + " If not, choose another name.",
                            holder.name()));
        }
        if (nameStatus.full()) {
            throw new DisconnectException(
                    Code.FULL, UserMessage.of("The server is full, so no account was made. Try again later."));
        }
    }

    private static void requireUnchanged(boolean unchanged) throws DisconnectException {
        if (!unchanged) {
            throw new DisconnectException(
                    Code.BAD_LOGIN, UserMessage.of("The account was changed at this very moment. Log in again."));
        }
    }

    private static void refuseIf(Optional<UserMessage> problem, Code code) throws DisconnectException {
        if (problem.isPresent()) {
            throw new DisconnectException(code, problem.get());
        }
    }
}
