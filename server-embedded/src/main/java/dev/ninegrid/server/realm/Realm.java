package dev.ninegrid.server.realm;

import com.google.protobuf.ByteString;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.protocol.wire.Wire.RealmRequest.Kind;
import dev.ninegrid.server.link.GateAdmissionLink;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;

/** The login service. It authenticates players and issues tickets for a gate. */
public final class Realm implements NetworkService {
    /** At a tenth of a second for each hash, the last login in a full queue waits over three minutes. */
    private static final int MAX_QUEUED_HASHES = 2_000;

    /** These take about a millisecond each, and after a restart all players come at once. */
    private static final int MAX_QUEUED_QUERIES = 20_000;

    private final LoginPolicy policy;
    private final ByteString gameHash;
    private final Authenticator authenticator;
    private final GateAdmissionLink gate;
    private final EventExecutor loop;
    private final LoginPacer pacer;
    private final LoginQueue queries;
    private final LoginQueue hashing;
    private final SecretTokens secrets = new SecretTokens();
    private final LongAdder logins = new LongAdder();
    private final LongAdder refusals = new LongAdder();

    /** Two pools, so that a reconnect, which needs no password hash, never waits behind logins that do. */
    public record RealmWorkers(Executor queries, Executor hashing) {}

    private record LoginQueue(Executor workers, Semaphore permits) {}

    /** @param loop the thread of its connections, and the gate's */
    public Realm(
            LoginPolicy policy,
            Database database,
            StoreHealth health,
            GateAdmissionLink gate,
            EventExecutor loop,
            RealmWorkers workers,
            InstantSource clock) {
        this.policy = policy;
        gameHash = GameNames.hashOfId(policy.game().id());
        this.gate = gate;
        this.loop = loop;
        authenticator = new Authenticator(policy, database, health, loop.ticker(), clock);
        pacer = new LoginPacer(loop, gate::pacesLogins);
        queries = new LoginQueue(workers.queries(), new Semaphore(MAX_QUEUED_QUERIES));
        hashing = new LoginQueue(workers.hashing(), new Semaphore(MAX_QUEUED_HASHES));
    }

    @Override
    public ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) {
        peer.writer()
                .send(Wire.ServerMessage.newBuilder()
                        .setServerInfo(Wire.ServerInfo.newBuilder()
                                .setName(policy.serverName())
                                .setGameHash(gameHash)
                                .setGameTitle(policy.game().title())
                                .setPlayers(gate.population())
                                .setMaxPlayers(gate.capacity())
                                .setGuests(policy.guests())
                                .setRegistration(policy.registration())
                                .setNeedsPassword(!policy.password().isEmpty())));
        return new LoginConversation(peer);
    }

    public long logins() {
        return logins.sum();
    }

    public long refusals() {
        return refusals.sum();
    }

    private final class LoginConversation implements ConnectionHandler {
        private final PeerConnection peer;
        private boolean asked;

        LoginConversation(PeerConnection peer) {
            this.peer = peer;
        }

        @Override
        public void receive(Wire.ClientMessage message) throws DisconnectException {
            if (message.hasPing()) {
                peer.answer(message.getPing());
                return;
            }
            if (asked || !message.hasRealmRequest()) {
                throw new DisconnectException(
                        Code.FORBIDDEN,
                        "The realm takes one login on a connection, and nothing else. Bring its ticket to the gate.");
            }
            asked = true;
            Wire.RealmRequest request = message.getRealmRequest();
            LoginQueue queue = Authenticator.needsHashing(request) ? hashing : queries;
            if (!queue.permits().tryAcquire()) {
                throw new DisconnectException(
                        Code.UNAVAILABLE, UserMessage.of("Too many are logging in at once. Try again in a moment."));
            }
            peer.awaitLogin(false);
            if (request.getKind() == Kind.OWNER) {
                submit(request, queue);
            } else {
                pacer.start(() -> submit(request, queue));
            }
        }

        private void submit(Wire.RealmRequest request, LoginQueue queue) {
            var unused = lookUpName(request)
                    .thenAccept(nameStatus -> queue.workers().execute(() -> {
                        queue.permits().release();
                        if (!peer.hasEnded()) {
                            loop.execute(decide(request, nameStatus));
                        }
                    }));
        }

        /**
         * Asks who has the name. That costs a round trip in a cluster, so it is skipped unless the decision needs it.
         */
        private CompletableFuture<Authenticator.NameStatus> lookUpName(Wire.RealmRequest request) {
            boolean full = request.getKind() == Kind.REGISTER && gate.isFull();
            var unknown = new Authenticator.NameStatus(false, null, full);
            return !authenticator.needsHolder(request)
                    ? CompletableFuture.completedFuture(unknown)
                    : gate.holderOf(UntrustedText.clean(request.getName()))
                            .thenApply(holder -> new Authenticator.NameStatus(true, holder.orElse(null), full))
                            .exceptionally(unanswered -> unknown);
        }

        /** Runs on a worker, and returns the step that finishes the login on the connection's thread. */
        private Runnable decide(Wire.RealmRequest request, Authenticator.NameStatus nameStatus) {
            try {
                Authenticator.LoginResult result = authenticator.decide(request, peer.address(), nameStatus);
                return () -> grant(result, request.getKind() != Kind.CHANGE_PASSWORD);
            } catch (DisconnectException disconnect) {
                refusals.increment();
                return () -> peer.close(disconnect.code(), disconnect.reason());
            } catch (RuntimeException bug) {
                return () -> peer.failWith(bug);
            }
        }

        private void grant(Authenticator.LoginResult result, boolean opensGate) {
            var answer = Wire.Ticket.newBuilder().setSession(result.session());
            String name = result.identity().name();
            if (!opensGate) {
                var unused = gate.kick(
                        new KickFilter(
                                ModerationTarget.name(name),
                                false,
                                result.identity().session()),
                        Code.KICKED,
                        UserMessage.of("The password of '%s' has been changed. Log in again.", name));
                answer(answer);
                return;
            }
            if (result.newAccount()) {
                // A guest who registers plays on until the new ticket takes their unit over.
                var unused = gate.kick(
                        new KickFilter(
                                ModerationTarget.name(name),
                                true,
                                result.identity().session()),
                        Code.NAME_TAKEN,
                        KickReasons.NAME_REGISTERED);
            }
            answer.setTicket(secrets.next());
            var unused = gate.registerTicket(answer.getTicket(), result.identity())
                    .whenComplete((address, failure) -> {
                        if (failure == null) {
                            logins.increment();
                            answer(answer.setGate(address));
                        } else {
                            refusals.increment();
                            peer.close(
                                    Code.UNAVAILABLE,
                                    UserMessage.of(
                                            "None of the server's gates is open just now. Log in again in a while."));
                        }
                    });
        }

        private void answer(Wire.Ticket.Builder ticket) {
            if (!peer.hasEnded()) {
                peer.awaitLogin(true);
                peer.writer().send(Wire.ServerMessage.newBuilder().setTicket(ticket));
            }
        }
    }
}
