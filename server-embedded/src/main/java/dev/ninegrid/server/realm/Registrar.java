package dev.ninegrid.server.realm;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.LookAlikes;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.protocol.wire.Wire.RealmRequest.Kind;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.net.Dismissal;
import dev.ninegrid.server.net.Origin;
import dev.ninegrid.server.net.Secrets;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Account;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.Passwords;
import dev.ninegrid.server.store.Session;
import dev.ninegrid.server.store.StoreException;
import io.netty.util.concurrent.Ticker;
import java.net.InetAddress;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides on one request to the realm. It blocks on the database and on hashing, and any thread may call it. */
final class Registrar {
    private static final String SERVERS_OWN = "";

    private final Policy policy;
    private final Database database;
    private final StoreHealth health;
    private final Guard guard;
    private final Passwords passwords = new Passwords();
    private final Secrets secrets = new Secrets();

    private final InstantSource clock;

    /** By name, so that the guests who were playing can come back while the database is down. */
    private final Map<String, Identity> admitted = Collections.synchronizedMap(new Recent<>());

    /** The digests of the sessions that have given the server's password. */
    private final Set<String> knownSessions = Collections.synchronizedSet(Collections.newSetFromMap(new Recent<>()));

    record Pass(Identity identity, ByteString session, boolean newAccount) {}

    /**
     * What the gates said when a request came.
     *
     * @param answered false if they were not asked who holds the name, or did not answer
     * @param holder the player in the world who has the name or one that looks like it
     * @param full whether a registration would find no room
     */
    record World(boolean answered, @Nullable Identity holder, boolean full) {}

    private record Applicant(Wire.RealmRequest request, String name, InetAddress address, World world) {
        Origin origin() {
            return Origin.of(address);
        }

        String sessionDigest() {
            return Secrets.digest(request.getSession());
        }

        /** Whether that is an earlier login of the same client. */
        boolean is(Identity earlier) {
            return earlier.session().equals(sessionDigest())
                    && PlayerText.nameKey(earlier.name()).equals(PlayerText.nameKey(name))
                    && earlier.owner() == (request.getKind() == Kind.OWNER);
        }

        Optional<Identity> ownPlayerInWorld() {
            return Optional.ofNullable(world.holder()).filter(this::is);
        }

        Pass pass(String spelling, long account, ByteString session) {
            return new Pass(
                    new Identity(spelling, account, Secrets.digest(session), address, request.getKind() == Kind.OWNER),
                    session,
                    false);
        }

        Pass pass(Account account, ByteString session) {
            return pass(account.name(), account.id(), session);
        }
    }

    Registrar(Policy policy, Database database, StoreHealth health, Ticker ticker, InstantSource clock) {
        this.clock = clock;
        this.policy = policy;
        this.database = database;
        this.health = health;
        guard = new Guard(ticker);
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
                && PlayerText.nameProblem(request.getName()).isEmpty();
    }

    Pass decide(Wire.RealmRequest request, InetAddress address, World world) throws Dismissal {
        refuseIf(PlayerText.nameProblem(request.getName()), Code.BAD_NAME);
        var applicant = new Applicant(request, PlayerText.clean(request.getName()), address, world);
        checkServersOwnSecret(applicant);
        // With many waiting in line, each must not sit out the database's time-out.
        if (health.fails(StoreHealth.Use.READING)
                || (needsHashing(request) && health.problem().isPresent())) {
            return withoutDatabase(applicant);
        }
        try {
            Pass pass = withDatabase(applicant);
            admitted.put(PlayerText.nameKey(applicant.name()), pass.identity());
            knownSessions.add(pass.identity().session());
            return pass;
        } catch (StoreException failure) {
            health.failed(StoreHealth.Use.WRITING, failure);
            return withoutDatabase(applicant);
        }
    }

    private void checkServersOwnSecret(Applicant applicant) throws Dismissal {
        Wire.RealmRequest request = applicant.request();
        boolean owner = request.getKind() == Kind.OWNER;
        String given = owner ? request.getPassword() : request.getServerPassword();
        if (owner ? Secrets.match(given, policy.ownerKey()) : policy.password().isEmpty()) {
            return;
        }
        if (owner) {
            throw new Dismissal(
                    Code.FORBIDDEN, "That is not this server's key. Log in with an account, or as a guest.");
        }
        if (given.isEmpty()) {
            throw new Dismissal(Code.SERVER_PASSWORD, "This server has a password. Ask its host for it.");
        }
        // Someone else's mistakes at the same address must not keep a player from reconnecting.
        if (!knownSessions.contains(applicant.sessionDigest())) {
            guard.beforeGuess(applicant.origin(), SERVERS_OWN);
        }
        if (!Secrets.match(given, policy.password())) {
            throw guard.failed(
                    applicant.origin(),
                    SERVERS_OWN,
                    Code.SERVER_PASSWORD,
                    "That is not the server's password. Ask its host for it.");
        }
    }

    /** An account's session cannot be checked, so only the one whose player is still in the world counts. */
    private Pass withoutDatabase(Applicant applicant) throws Dismissal {
        Wire.RealmRequest request = applicant.request();
        Identity known = applicant
                .ownPlayerInWorld()
                .or(() -> Optional.ofNullable(admitted.get(PlayerText.nameKey(applicant.name())))
                        .filter(earlier -> applicant.is(earlier) && (earlier.owner() || !earlier.hasAccount())))
                .orElse(null);
        if (known != null && !needsHashing(request)) {
            return applicant.pass(known.name(), known.account(), request.getSession());
        }
        if (request.getKind() == Kind.OWNER) {
            return applicant.pass(applicant.name(), 0, sessionOf(request));
        }
        throw new Dismissal(
                Code.UNAVAILABLE,
                "The server cannot use its database just now, so it cannot log you in. Try again in a while.");
    }

    private Pass withDatabase(Applicant applicant) throws Dismissal, StoreException {
        Wire.RealmRequest request = applicant.request();
        Account account = database.accounts().find(applicant.name()).orElse(null);
        if (request.getKind() == Kind.OWNER) {
            return asOwner(applicant, account);
        }
        refuseIf(
                database.bans()
                        .find(applicant.name(), applicant.address(), clock.instant())
                        .map(Sentences::banned),
                Code.BANNED);
        if (needsHashing(request)) {
            guard.beforeHash(applicant.origin());
        }
        return switch (request.getKind()) {
            case GUEST -> asGuest(applicant, account);
            case LOG_IN -> resumesAccount(request) ? resume(applicant, account) : logIn(applicant, account);
            case REGISTER -> register(applicant, account);
            case LOG_IN_OR_REGISTER -> account == null ? register(applicant, null) : logIn(applicant, account);
            case CHANGE_PASSWORD -> changePassword(applicant, account);
            default ->
                throw new Dismissal(
                        Code.MALFORMED, "The server knows no such kind of login. Update it, or use an older client.");
        };
    }

    private Pass asOwner(Applicant applicant, @Nullable Account account) throws StoreException {
        Account own = account != null
                ? account
                : database.accounts().createLocal(applicant.name()).orElse(null);
        ByteString session = sessionOf(applicant.request());
        return own == null ? applicant.pass(applicant.name(), 0, session) : applicant.pass(own, session);
    }

    private Pass asGuest(Applicant applicant, @Nullable Account account) throws Dismissal, StoreException {
        if (account != null && hasSessionOf(applicant, account)) {
            // They have registered, and the answer was lost.
            return applicant.pass(account, applicant.request().getSession());
        }
        if (account != null) {
            throw new Dismissal(
                    Code.NEEDS_ACCOUNT,
                    "The name '" + account.name()
                            + "' belongs to an account. Log in with its password, or choose another name.");
        }
        if (!policy.guests()) {
            throw new Dismissal(
                    Code.NEEDS_ACCOUNT,
                    "This server admits no guests. "
                            + (policy.registration()
                                    ? "Log in, or register."
                                    : "Log in, or ask its host for an account."));
        }
        checkNewName(applicant);
        return applicant.pass(applicant.name(), 0, sessionOf(applicant.request()));
    }

    /** The checks for guests and new accounts. Existing accounts are spared them, whatever they look like or wherever they come from. */
    private void checkNewName(Applicant applicant) throws Dismissal, StoreException {
        refuseIf(LookAlikes.newNameProblem(applicant.name()), Code.BAD_NAME);
        if (database.bans().coverNewcomer(applicant.name(), applicant.address(), clock.instant())) {
            throw new Dismissal(
                    Code.BANNED,
                    "A player with your address or a name like yours is banned from this server. Log in if you have an account, or ask the server's host.");
        }
        refuseIf(
                database.accounts().lookingLike(applicant.name()).stream()
                        .findFirst()
                        .map(alike -> "That name looks like the account '" + alike.name() + "'. Choose another name."),
                Code.NAME_TAKEN);
    }

    private boolean hasSessionOf(Applicant applicant, Account account) throws StoreException {
        return database.sessions().isValid(account.id(), applicant.sessionDigest(), clock.instant());
    }

    private Session toStore(ByteString session) {
        return Session.usedAt(Secrets.digest(session), clock.instant());
    }

    /** For those who need no session to prove who they are, and keep the one that they have. */
    private ByteString sessionOf(Wire.RealmRequest request) {
        return request.getSession().isEmpty() ? secrets.next() : request.getSession();
    }

    private Pass resume(Applicant applicant, @Nullable Account account) throws Dismissal, StoreException {
        if (account == null || !hasSessionOf(applicant, account)) {
            throw new Dismissal(
                    Code.TAKEN_OVER,
                    "The session of '" + applicant.name()
                            + "' has ended: it has expired, or the account has logged in somewhere else or been changed. Log in again.");
        }
        return applicant.pass(account, applicant.request().getSession());
    }

    private Pass logIn(Applicant applicant, @Nullable Account account) throws Dismissal, StoreException {
        Account proven = prove(applicant, account);
        ByteString session = secrets.next();
        requireUnchanged(database.sessions().begin(proven, toStore(session)));
        return applicant.pass(proven, session);
    }

    private Pass changePassword(Applicant applicant, @Nullable Account account) throws Dismissal, StoreException {
        String next = applicant.request().getNewPassword();
        refuseIf(PlayerText.passwordProblem(next), Code.WEAK_PASSWORD);
        Account proven = prove(applicant, account);
        ByteString session = sessionOf(applicant.request());
        requireUnchanged(database.accounts().changePassword(proven, passwords.hash(next), toStore(session)));
        return applicant.pass(proven, session);
    }

    /** Names are shown to all who play, so saying that one has no account gives nothing away. */
    private Account prove(Applicant applicant, @Nullable Account account) throws Dismissal {
        guard.beforeGuess(applicant.origin(), applicant.name());
        if (account == null) {
            throw guard.failed(
                    applicant.origin(),
                    applicant.name(),
                    Code.BAD_LOGIN,
                    "There is no account called '" + applicant.name() + "'. Check the spelling, or register it.");
        }
        String hash = account.passwordHash();
        if (hash == null || !passwords.matches(applicant.request().getPassword(), hash)) {
            throw guard.failed(
                    applicant.origin(),
                    applicant.name(),
                    Code.BAD_LOGIN,
                    "That is not the password of '" + account.name()
                            + "'. Try again, or ask the server's host to set a new one.");
        }
        return account;
    }

    private Pass register(Applicant applicant, @Nullable Account account) throws Dismissal, StoreException {
        String password = applicant.request().getPassword();
        if (!policy.registration()) {
            throw new Dismissal(Code.FORBIDDEN, "This server takes no new accounts. Ask its host for one.");
        }
        var taken = new Dismissal(
                Code.NAME_TAKEN,
                "The name '" + applicant.name() + "' is taken. Log in if it is yours, or choose another.");
        if (account != null && hasSessionOf(applicant, account)) {
            // A guest tries again, since the first answer was lost.
            return applicant.pass(prove(applicant, account), applicant.request().getSession());
        }
        if (account != null) {
            throw taken;
        }
        checkNewName(applicant);
        refuseIf(PlayerText.passwordProblem(password), Code.WEAK_PASSWORD);
        if (applicant.ownPlayerInWorld().isEmpty()) {
            requireRoomFor(applicant.world());
        }
        guard.beforeRegistration(applicant.origin());
        // A guest keeps their session, and so their unit.
        ByteString session = sessionOf(applicant.request());
        long id = applicant.pass(applicant.name(), 0, session).identity().futureAccount();
        Account made = database.accounts()
                .create(id, applicant.name(), passwords.hash(password), toStore(session))
                .orElseThrow(() -> taken);
        database.mutes().inherit(made.name(), applicant.address(), clock.instant());
        return new Pass(applicant.pass(made, session).identity(), session, true);
    }

    private static void requireRoomFor(World world) throws Dismissal {
        if (!world.answered()) {
            throw new Dismissal(
                    Code.UNAVAILABLE, "A part of the server does not answer just now. Try again in a while.");
        }
        Identity holder = world.holder();
        if (holder != null) {
            throw new Dismissal(
                    Code.NAME_TAKEN,
                    "A guest is playing as '" + holder.name()
                            + "'. If that is you, type /register there to keep what you have. If not, choose another name.");
        }
        if (world.full()) {
            throw new Dismissal(Code.FULL, "The server is full, so no account was made. Try again later.");
        }
    }

    private static void requireUnchanged(boolean unchanged) throws Dismissal {
        if (!unchanged) {
            throw new Dismissal(Code.BAD_LOGIN, "The account was changed at this very moment. Log in again.");
        }
    }

    private static void refuseIf(Optional<String> problem, Code code) throws Dismissal {
        if (problem.isPresent()) {
            throw new Dismissal(code, problem.get());
        }
    }
}
