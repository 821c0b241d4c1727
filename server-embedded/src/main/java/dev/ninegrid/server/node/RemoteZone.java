package dev.ninegrid.server.node;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Traveller;
import dev.ninegrid.server.zone.TravellerCodec;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.world.Item;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** A zone as the head reaches it. Calls wait while it runs nowhere: before it has opened, and while it moves. */
final class RemoteZone implements ZoneHandle {
    private static final Duration SEEK_AGAIN_AFTER = Duration.ofMillis(250);

    final int id;
    final Nodes.ToHost.Open.Builder order;

    private final Exchange exchange;
    private final NodeCodec codec;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private Phase phase = Phase.SEEKING;
    private int secondsNotRunning;
    private long home = Node.NONE;
    private int seeks;
    private boolean seekIsDue;

    enum Phase {
        SEEKING,
        OPENING,
        RUNNING,
        PACKING,
        ENDED
    }

    RemoteZone(int id, Nodes.ToHost.Open.Builder order, Exchange exchange, NodeCodec codec) {
        this.id = id;
        this.order = order;
        this.exchange = exchange;
        this.codec = codec;
    }

    Phase phase() {
        return phase;
    }

    long home() {
        return home;
    }

    String title() {
        return PublishedMap.titleOf(order.getMap(), order.getInstance());
    }

    /** Through a zone node, since a node that is being drained can send nothing through sharding. */
    void seek() {
        if (phase != Phase.SEEKING) {
            return;
        }
        List<Members.Member> hosts = exchange.members.willingHosts();
        if (!hosts.isEmpty()) {
            exchange.send(
                    hosts.get(Math.floorMod(seeks++, hosts.size())).id(),
                    Note.newBuilder().setSeek(id));
        }
        if (!seekIsDue) {
            seekIsDue = true;
            exchange.after(SEEK_AGAIN_AFTER, () -> {
                seekIsDue = false;
                seek();
            });
        }
    }

    /** @param onRefusal runs if the node will not have it, before it is sought again */
    void foundOn(long node, Runnable onRefusal) {
        if (phase != Phase.SEEKING) {
            return;
        }
        phase = Phase.OPENING;
        home = node;
        var unused = exchange.askPatiently(home, note(message -> message.setOpen(order)))
                .thenApply(Nodes.Reply::getYes)
                // A node that has yet to hear who the head is refuses. One that has gone is dealt with as a loss.
                .exceptionally(refused -> false)
                .thenAccept(opened -> {
                    if (phase == Phase.OPENING && opened) {
                        order.clearParcel();
                        enter(Phase.RUNNING);
                    } else if (phase == Phase.OPENING && exchange.members.has(node)) {
                        phase = Phase.SEEKING;
                        home = Node.NONE;
                        exchange.after(SEEK_AGAIN_AFTER, this::seek);
                        onRefusal.run();
                    }
                });
    }

    void adoptOn(long node, boolean packing) {
        home = node;
        phase = packing ? Phase.PACKING : Phase.RUNNING;
    }

    void pack() {
        if (phase == Phase.RUNNING) {
            tell(message -> message.setPack(true));
            phase = Phase.PACKING;
        }
    }

    void packed(Nodes.Parcel parcel) {
        order.setParcel(parcel);
        phase = Phase.SEEKING;
        home = Node.NONE;
        seek();
    }

    /** Calls that wait go nowhere, and questions fail. */
    void end() {
        home = Node.NONE;
        enter(Phase.ENDED);
    }

    /** Its node has reported that it has died or been given up. */
    void fail() {
        end();
        failure.complete(null);
    }

    /** Call once a second. Returns for how long it has been opening or moving. */
    int countSecondsNotRunning() {
        secondsNotRunning = phase == Phase.RUNNING ? 0 : secondsNotRunning + 1;
        return secondsNotRunning;
    }

    private void enter(Phase next) {
        phase = next;
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    private void whenRunning(Runnable call) {
        if (phase == Phase.RUNNING || phase == Phase.ENDED) {
            call.run();
        } else {
            waiting.add(call);
        }
    }

    private Note.Builder note(UnaryOperator<Nodes.ToHost.Builder> content) {
        return Note.newBuilder()
                .setToHost(content.apply(Nodes.ToHost.newBuilder().setZone(id)));
    }

    private void tell(UnaryOperator<Nodes.ToHost.Builder> content) {
        whenRunning(() -> exchange.send(home, note(content)));
    }

    private CompletableFuture<Nodes.Reply> ask(UnaryOperator<Nodes.ToHost.Builder> content) {
        var running = new CompletableFuture<Void>();
        CompletableFuture<Nodes.Reply> reply = running.thenCompose(now -> exchange.askPatiently(home, note(content)));
        whenRunning(() -> running.complete(null));
        return reply;
    }

    @Override
    public void admit(ZoneMessage.Join join, Traveller traveller) {
        tell(message -> message.setAdmit(Nodes.ToHost.Admit.newBuilder()
                .setJoin(codec.encodeJoin(join))
                .setTraveller(TravellerCodec.encode(traveller))));
    }

    @Override
    public void send(ZoneMessage request) {
        if (phase == Phase.RUNNING
                || !(request instanceof ZoneMessage.Order || request instanceof ZoneMessage.Inputs)) {
            tell(message -> message.setRequest(codec.encode(request)));
        } else {
            request.turnDown("The zone is on its way to another node. Try again in a moment.");
        }
    }

    @Override
    public CompletableFuture<Optional<List<Item>>> itemsOf(Identity player) {
        return ask(message -> message.setItemsOf(NodeCodec.encode(player)))
                .thenApply(reply -> reply.getYes()
                        ? Optional.of(reply.getItemsList().stream()
                                .map(item -> new Item(item.getName(), item.getDescription()))
                                .toList())
                        : Optional.empty());
    }

    @Override
    public CompletableFuture<Optional<Boolean>> deliver(Identity player, String body) {
        return ask(message -> message.setDeliver(Nodes.ToHost.Deliver.newBuilder()
                        .setPlayer(NodeCodec.encode(player))
                        .setBody(body)))
                .thenApply(reply -> reply.getYes() ? Optional.of(reply.getCount() > 0) : Optional.empty());
    }

    @Override
    public void announceMail(Identity player) {
        tell(message -> message.setAnnounceMail(NodeCodec.encode(player)));
    }

    @Override
    public void setParty(Identity player, String party) {
        tell(message -> message.setParty(Nodes.ToHost.Party.newBuilder()
                .setPlayer(NodeCodec.encode(player))
                .setId(party)));
    }

    @Override
    public CompletableFuture<List<Rank>> ranksBy(String attribute) {
        return ask(message -> message.setRanksBy(attribute)).thenApply(NodeCodec::ranksIn);
    }

    @Override
    public CompletableFuture<Integer> countPlayers() {
        return ask(message -> message.setCountPlayers(true)).thenApply(Nodes.Reply::getCount);
    }

    @Override
    public boolean isStalled() {
        return exchange.members
                .withId(home)
                .filter(node -> node.status.getStalledZonesList().contains(id))
                .isPresent();
    }

    @Override
    public CompletableFuture<Void> failure() {
        return failure;
    }

    @Override
    public void change(Edition edition, String map) {
        // Its node reloads its own files.
        order.setMap(map);
    }

    @Override
    public void retire() {
        tell(message -> message.setRetire(true));
        whenRunning(this::end);
    }
}
