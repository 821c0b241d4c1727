package dev.ninegrid.server.realm;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.protocol.wire.Wire.RealmRequest.Kind;
import dev.ninegrid.server.link.GateDoor;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.net.Conversation;
import dev.ninegrid.server.net.Dismissal;
import dev.ninegrid.server.net.Peer;
import dev.ninegrid.server.net.Secrets;
import dev.ninegrid.server.net.Service;
import dev.ninegrid.server.saving.StoreHealth;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.Target;
import io.netty.util.concurrent.EventExecutor;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;

/** Takes logins, and hands out tickets for the gate. */
public final class Realm implements Service {
    /** At a tenth of a second for each hash, the last in line waits over three minutes. */
    private static final int MAX_IN_LINE = 2_000;

    private final Policy policy;
    private final Registrar registrar;
    private final GateDoor gate;
    private final EventExecutor loop;
    private final Line clerks;
    private final Line hashers;
    private final Secrets secrets = new Secrets();
    private final LongAdder logins = new LongAdder();
    private final LongAdder refusals = new LongAdder();

    /** Kept apart, so that nobody who only reconnects waits behind passwords. */
    public record Workers(Executor clerks, Executor hashers) {}

    private record Line(Executor workers, Semaphore places) {}

    /** @param loop the thread of its connections, and the gate's */
    public Realm(
            Policy policy,
            Database database,
            StoreHealth health,
            GateDoor gate,
            EventExecutor loop,
            Workers workers,
            InstantSource clock) {
        this.policy = policy;
        this.gate = gate;
        this.loop = loop;
        registrar = new Registrar(policy, database, health, loop.ticker(), clock);
        clerks = new Line(workers.clerks(), new Semaphore(MAX_IN_LINE));
        hashers = new Line(workers.hashers(), new Semaphore(MAX_IN_LINE));
    }

    @Override
    public Conversation greet(Peer peer, Wire.Hello hello) {
        peer.outbox()
                .send(Wire.ServerMessage.newBuilder()
                        .setServerInfo(Wire.ServerInfo.newBuilder()
                                .setName(policy.serverName())
                                .setPlayers(gate.population())
                                .setMaxPlayers(gate.capacity())
                                .setGuests(policy.guests())
                                .setRegistration(policy.registration())
                                .setNeedsPassword(!policy.password().isEmpty())));
        return new Login(peer);
    }

    public long logins() {
        return logins.sum();
    }

    public long refusals() {
        return refusals.sum();
    }

    private final class Login implements Conversation {
        private final Peer peer;
        private boolean asked;

        Login(Peer peer) {
            this.peer = peer;
        }

        @Override
        public void receive(Wire.ClientMessage message) throws Dismissal {
            if (message.hasPing()) {
                peer.answer(message.getPing());
                return;
            }
            if (asked || !message.hasRealmRequest()) {
                throw new Dismissal(
                        Code.FORBIDDEN,
                        "The realm takes one login on a connection, and nothing else. Bring its ticket to the gate.");
            }
            asked = true;
            Wire.RealmRequest request = message.getRealmRequest();
            Line line = Registrar.needsHashing(request) ? hashers : clerks;
            if (!line.places().tryAcquire()) {
                throw new Dismissal(Code.UNAVAILABLE, "Too many are logging in at once. Try again in a moment.");
            }
            peer.awaitLogin(false);
            var unused = lookUpName(request)
                    .thenAccept(world -> line.workers().execute(() -> {
                        line.places().release();
                        if (!peer.hasEnded()) {
                            loop.execute(decide(request, world));
                        }
                    }));
        }

        /** In a cluster that takes a message to another node, so it is left out where the decision does not need it. */
        private CompletableFuture<Registrar.World> lookUpName(Wire.RealmRequest request) {
            boolean full = request.getKind() == Kind.REGISTER && gate.isFull();
            var unknown = new Registrar.World(false, null, full);
            return !registrar.needsHolder(request)
                    ? CompletableFuture.completedFuture(unknown)
                    : gate.holderOf(PlayerText.clean(request.getName()))
                            .thenApply(holder -> new Registrar.World(true, holder.orElse(null), full))
                            .exceptionally(unanswered -> unknown);
        }

        /** Returns what is left to do on the connection's thread. */
        private Runnable decide(Wire.RealmRequest request, Registrar.World world) {
            try {
                Registrar.Pass pass = registrar.decide(request, peer.address(), world);
                return () -> grant(pass, request.getKind() != Kind.CHANGE_PASSWORD);
            } catch (Dismissal dismissal) {
                refusals.increment();
                return () -> peer.close(dismissal.code(), dismissal.reason());
            } catch (RuntimeException bug) {
                return () -> peer.failWith(bug);
            }
        }

        private void grant(Registrar.Pass pass, boolean opensGate) {
            var answer = Wire.Ticket.newBuilder().setSession(pass.session());
            String name = pass.identity().name();
            if (!opensGate) {
                var unused = gate.expel(
                        new Unwanted(Target.name(name), false, pass.identity().session()),
                        Code.KICKED,
                        "The password of '" + name + "' has been changed. Log in again.");
                answer(answer);
                return;
            }
            if (pass.newAccount()) {
                // A guest who registers plays on until the new ticket takes their unit over.
                var unused = gate.expel(
                        new Unwanted(Target.name(name), true, pass.identity().session()),
                        Code.NAME_TAKEN,
                        Sentences.NAME_REGISTERED);
            }
            answer.setTicket(secrets.next());
            var unused = gate.expect(answer.getTicket(), pass.identity()).whenComplete((address, failure) -> {
                if (failure == null) {
                    logins.increment();
                    answer(answer.setGate(address));
                } else {
                    refusals.increment();
                    peer.close(
                            Code.UNAVAILABLE, "None of the server's gates is open just now. Log in again in a while.");
                }
            });
        }

        private void answer(Wire.Ticket.Builder ticket) {
            if (!peer.hasEnded()) {
                peer.awaitLogin(true);
                peer.outbox().send(Wire.ServerMessage.newBuilder().setTicket(ticket));
            }
        }
    }
}
