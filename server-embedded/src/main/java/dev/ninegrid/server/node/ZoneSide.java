package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.backstage.Backstage;
import dev.ninegrid.server.link.DeafGate;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.TravellerCodec;
import dev.ninegrid.world.Item;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the zones that sharding has put on this node, as the head orders. */
final class ZoneSide {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneSide.class);
    private static final Duration TELL_HEARD_AFTER = Duration.ofMillis(200);
    private static final int MAX_EARLY = 100_000;

    /** A zone that no head has moved by then is closed. */
    private static final int SECONDS_TO_MOVE = 15;

    private final Exchange exchange;
    private final Offices offices;
    private final Backstage.Parts parts;
    private final HeadLine head;
    private final NodeCodec codec;
    private final Map<Integer, HostedZone> zones = new LinkedHashMap<>();
    private final Set<HostedZone> evicted = new LinkedHashSet<>();
    private final Set<String> missingMaps = new HashSet<>();

    /** For zones that are on their way here. */
    private final Deque<Early> early = new ArrayDeque<>();

    private final Map<Long, Nodes.ToGate.Heard.Builder> heard = new HashMap<>();
    private Edition edition;
    private boolean draining;
    private int secondsEvicted;

    private record Early(Nodes.ToZone message, long arrivedNanos) {}

    ZoneSide(Exchange exchange, Offices offices, Backstage.Parts parts, Edition edition) {
        this.exchange = exchange;
        this.offices = offices;
        this.parts = parts;
        this.edition = edition;
        head = new HeadLine(exchange, offices, parts.saver());
        codec = NodeCodec.remote(node -> node == Node.NONE ? new DeafGate() : new RemoteGate(node, exchange));
    }

    void play(Edition next) {
        zones.values().forEach(zone -> zone.change(edition, next));
        edition = next;
    }

    void receive(Incoming incoming) {
        Nodes.ToHost message = incoming.note().getToHost();
        HostedZone zone = zones.get(message.getZone());
        if (incoming.from() == offices.head.node() && message.hasOpen()) {
            exchange.reply(incoming, open(message.getZone(), message.getOpen()));
        } else if (incoming.from() == offices.head.node() && zone != null) {
            obey(incoming, message, zone);
        } else {
            LOG.warn(
                    "{} from {} is turned down, since {}",
                    message.getKindCase(),
                    exchange.members.nameOf(incoming.from()),
                    incoming.from() == offices.head.node()
                            ? "its zone does not run here"
                            : "that node is not the head");
            exchange.refuse(incoming);
        }
    }

    private boolean open(int id, Nodes.ToHost.Open order) {
        if (edition.terrain(order.getMap()).isEmpty()) {
            if (missingMaps.add(order.getMap())) {
                LOG.error(
                        "This node's game lacks the map '{}'. Give all realm and zone nodes the same game.",
                        order.getMap());
            }
            return false;
        }
        if (draining) {
            return false;
        }
        var zone = new HostedZone(id, order, edition, parts, head, codec);
        zones.put(id, zone);
        var unused = zone.ended.thenRun(() -> {
            zones.remove(id);
            evicted.remove(zone);
            zone.runner.retire();
        });
        LOG.info(
                "The zone {} {} here",
                PublishedMap.titleOf(order.getMap(), order.getInstance()),
                order.hasParcel() ? "has moved" : "runs");
        List<Early> waiting = List.copyOf(early);
        early.clear();
        waiting.forEach(this::pass);
        return true;
    }

    private void obey(Incoming incoming, Nodes.ToHost message, HostedZone zone) {
        switch (message.getKindCase()) {
            case ADMIT ->
                zone.admit(
                        codec.decode(message.getAdmit().getJoin()),
                        TravellerCodec.decode(message.getAdmit().getTraveller()));
            case REQUEST ->
                codec.decode(message.getRequest(), incoming.arrivedNanos()).ifPresent(zone::take);
            case ITEMS_OF ->
                answer(
                        incoming,
                        zone.runner
                                .itemsOf(NodeCodec.decode(message.getItemsOf()))
                                .thenApply(ZoneSide::replyOf));
            case DELIVER -> {
                Nodes.ToHost.Deliver mail = message.getDeliver();
                answer(
                        incoming,
                        zone.runner
                                .deliver(NodeCodec.decode(mail.getPlayer()), mail.getBody())
                                .thenApply(taken -> Nodes.Reply.newBuilder()
                                        .setYes(taken.isPresent())
                                        .setCount(taken.orElse(false) ? 1 : 0)));
            }
            case RANKS_BY ->
                exchange.replyLater(
                        incoming, zone.runner.ranksBy(message.getRanksBy()).thenApply(NodeCodec::replyOf));
            case COUNT_PLAYERS -> {
                if (zone.isOnItsWayOut()) {
                    exchange.refuse(incoming);
                } else {
                    answer(incoming, zone.runner.countPlayers().thenApply(Nodes.Reply.newBuilder()::setCount));
                }
            }
            case ANNOUNCE_MAIL -> zone.runner.announceMail(NodeCodec.decode(message.getAnnounceMail()));
            case PARTY ->
                zone.runner.setParty(
                        NodeCodec.decode(message.getParty().getPlayer()),
                        message.getParty().getId());
            case RETIRE -> zone.ended.complete(null);
            case PACK -> zone.pack();
            case OPEN, KIND_NOT_SET -> exchange.refuse(incoming);
        }
    }

    private static Nodes.Reply.Builder replyOf(Optional<List<Item>> items) {
        var reply = Nodes.Reply.newBuilder().setYes(items.isPresent());
        items.orElse(List.of())
                .forEach(item -> reply.addItemsBuilder().setName(item.name()).setDescription(item.description()));
        return reply;
    }

    /** That a player is not here must not overtake the news of where they have gone. */
    private void answer(Incoming question, CompletableFuture<Nodes.Reply.Builder> reply) {
        var unused = reply.whenComplete((given, failure) -> {
            if (failure != null) {
                exchange.refuse(question);
            } else if (given.getYes()) {
                exchange.reply(question, given);
            } else {
                head.whenSavedAndHeard(() -> exchange.reply(question, given));
            }
        });
    }

    void receive(Nodes.ToZone message) {
        if (message.getRequestsCount() > 0) {
            pass(new Early(message, exchange.now()));
        } else if (!draining) {
            exchange.send(
                    message.getSender(),
                    Exchange.note(
                            Nodes.ToHead.newBuilder().setZone(message.getZone()).setFound(true)));
        }
    }

    private void pass(Early mail) {
        Nodes.ToZone message = mail.message();
        HostedZone zone = zones.get(message.getZone());
        if (zone == null) {
            if (early.size() < MAX_EARLY) {
                early.add(mail);
            }
            return;
        }
        message.getRequestsList()
                .forEach(request -> codec.decode(request, mail.arrivedNanos()).ifPresent(zone.runner::send));
        if (heard.isEmpty()) {
            exchange.after(TELL_HEARD_AFTER, this::tellHeard);
        }
        heard.computeIfAbsent(message.getSender(), gate -> Nodes.ToGate.Heard.newBuilder())
                .addNumbers(message.getNumber());
    }

    private void tellHeard() {
        heard.forEach((gate, numbers) ->
                exchange.send(gate, Exchange.note(Nodes.ToGate.newBuilder().setHeard(numbers))));
        heard.clear();
    }

    List<Nodes.Survey.Zone> survey() {
        return zones.values().stream()
                .filter(zone -> !zone.hasBeenSent())
                .map(HostedZone::survey)
                .toList();
    }

    List<Integer> stalledZones() {
        return zones.values().stream()
                .filter(zone -> zone.runner.isStalled())
                .map(zone -> zone.id)
                .toList();
    }

    void hush() {
        head.hush();
    }

    /** Call when a new head has been sent the survey. */
    void resume() {
        head.resume();
        moveEvicted();
    }

    void drain() {
        draining = true;
    }

    CompletableFuture<Void> vacate(int slot) {
        draining = true;
        List<HostedZone> there = zones.values().stream()
                .filter(zone -> Fabric.slotOf(zone.id) == slot)
                .toList();
        evicted.addAll(there);
        moveEvicted();
        return CompletableFuture.allOf(there.stream().map(zone -> zone.ended).toArray(CompletableFuture<?>[]::new));
    }

    private void moveEvicted() {
        boolean canMove = secondsEvicted < SECONDS_TO_MOVE
                && exchange.members.of(NodeRole.ZONE).stream()
                        .anyMatch(host -> host.id() != exchange.self && !host.status.getDraining());
        evicted.stream()
                .filter(zone -> !zone.isOnItsWayOut())
                .forEach(canMove ? HostedZone::askToMove : HostedZone::close);
    }

    /** Call once a second. */
    void tick() {
        early.removeIf(mail -> exchange.now() - mail.arrivedNanos()
                > ZoneMail.PATIENCE.minus(Members.STATUS_PERIOD).toNanos());

        if (!evicted.isEmpty()) {
            secondsEvicted++;
            moveEvicted();
        }
    }
}
