package dev.ninegrid.server.node;

import com.google.protobuf.ByteString;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Wishes;
import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.world.Cell;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A gate's players, as the rest of the cluster must know them. What is quick goes straight to their zone, and what must
 * last goes to the head. With no head that is kept, and the next one is told how things stand.
 */
final class Berths implements ZoneLink, ChatLink {
    private static final int SECONDS_UNTIL_NOTICE = 3;
    private static final int SECONDS_UNTIL_REFUSAL = 60;
    private static final String NOT_THERE = "This map's server does not answer just now. Try again in a while.";

    final ZoneMail mail;
    final GateMaps maps = new GateMaps();

    private final Exchange exchange;
    private final Offices offices;
    private final NodeCodec codec;
    private final Map<Integer, Berth> bySeat = new LinkedHashMap<>();
    private final Map<String, Berth> byKey = new HashMap<>();

    static final class Berth {
        final Wishes wishes;
        private final Latest<Integer> zone = new Latest<>();
        private Nodes.ToHead.@Nullable Moved spot;
        private String map = "";
        private int secondsWaited;
        private boolean warned;
        ByteString chatTicket = ByteString.EMPTY;

        /** The last that had a click. */
        ZoneMessage.@Nullable Inputs click;

        private Berth(ZoneMessage.Join join) {
            wishes = new Wishes(join);
        }

        private Seat seat() {
            return wishes.seat();
        }
    }

    Berths(Exchange exchange, Offices offices, NodeCodec codec) {
        this.exchange = exchange;
        this.offices = offices;
        this.codec = codec;
        mail = new ZoneMail(exchange, codec, this::makeUpFor);
    }

    Optional<Berth> at(int seat) {
        return Optional.ofNullable(bySeat.get(seat));
    }

    @Override
    public void send(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join join) {
            left(join.identity());
            var berth = new Berth(join);
            bySeat.put(berth.seat().number(), berth);
            byKey.put(join.identity().key(), berth);
        }
        Berth berth = bySeat.get(message.seat().number());
        if (berth != null) {
            berth.wishes.note(message);
        }
        if (message instanceof ZoneMessage.Inputs inputs
                && berth != null
                && inputs.inputs().stream().anyMatch(input -> input.intent() instanceof Intent.WalkTo)) {
            berth.click = inputs;
        }
        if (isQuick(message)) {
            toZone(message);
        } else if (offices.head.node() != Node.NONE) {
            toHead(Nodes.ToHead.newBuilder().setRequest(codec.encode(message)));
        } else {
            message.turnDown(NOT_THERE);
        }
    }

    private static boolean isQuick(ZoneMessage message) {
        return message instanceof ZoneMessage.Inputs
                || message instanceof ZoneMessage.Act
                || message instanceof ZoneMessage.Knock
                || message instanceof ZoneMessage.Refresh;
    }

    /** Between zones, inputs are skipped and the next zone sends snapshots unasked. */
    private void toZone(ZoneMessage message) {
        Optional<Berth> berth = at(message.seat().number());
        berth.flatMap(known -> known.zone.value())
                .ifPresentOrElse(
                        zone -> mail.send(zone, message),
                        () -> message.turnDown(
                                berth.filter(known -> known.warned).isPresent()
                                        ? NOT_THERE
                                        : ZoneMessage.WHILE_LEAVING));
    }

    private void toHead(Nodes.ToHead.Builder message) {
        exchange.send(offices.head.node(), Exchange.note(message));
    }

    private void makeUpFor(ZoneMessage lost) {
        if (lost instanceof ZoneMessage.Inputs inputs) {
            toZone(new ZoneMessage.Skip(
                    lost.seat(), inputs.inputs().get(inputs.inputs().size() - 1).sequence()));
        } else if (lost instanceof ZoneMessage.Refresh || lost instanceof ZoneMessage.Skip) {
            toZone(lost);
        } else {
            lost.turnDown("This map's server did not answer in time. Try again if nothing came of it.");
        }
    }

    void attach(Berth berth, long node, int zone) {
        boolean hasMoved = berth.zone.value().equals(Optional.of(zone));
        berth.zone.removeValue(zone);
        berth.zone.put(node, zone);
        berth.secondsWaited = 0;
        berth.warned = false;
        berth.seat().attach(zone);
        // The head sees no inputs, so it could not tell this zone of those that went to the last.
        if (!hasMoved && berth.wishes.join().lastInput() > 0) {
            mail.send(
                    zone, new ZoneMessage.Skip(berth.seat(), berth.wishes.join().lastInput()));
        }
    }

    void detach(Berth berth, long node) {
        if (berth.zone.remove(node)) {
            berth.seat().detach();
            berth.zone.value().ifPresent(overtaken -> {
                berth.seat().attach(overtaken);
                mail.send(overtaken, new ZoneMessage.Refresh(berth.seat()));
            });
        }
    }

    void unreachable(long node) {
        bySeat.values().stream().filter(berth -> berth.zone.node() == node).forEach(Berths::warn);
    }

    void gone(long node) {
        bySeat.values().forEach(berth -> detach(berth, node));
        maps.gone(node);
    }

    private static void warn(Berth berth) {
        if (!berth.warned) {
            berth.warned = true;
            berth.seat().warn(ZoneMessage.NOT_ANSWERING);
        }
    }

    /** Call once a second. */
    void tick() {
        mail.giveUpOnOld();
        for (Berth berth : List.copyOf(bySeat.values())) {
            if (berth.zone.node() == Node.NONE && ++berth.secondsWaited >= SECONDS_UNTIL_NOTICE) {
                warn(berth);
            }
            if (berth.secondsWaited == SECONDS_UNTIL_REFUSAL) {
                send(new ZoneMessage.Leave(berth.seat()));
                berth.seat().release(Code.UNAVAILABLE, "No server runs your map just now. Try again in a while.");
            }
        }
    }

    List<Nodes.Survey.Player> survey() {
        return bySeat.values().stream()
                .filter(berth -> !berth.wishes.hasLeft())
                .map(berth -> {
                    var player = Nodes.Survey.Player.newBuilder()
                            .setWishes(codec.encode(berth.wishes))
                            .setMap(berth.map)
                            .setChatTicket(berth.chatTicket);
                    return (berth.spot == null ? player : player.setMoved(berth.spot)).build();
                })
                .toList();
    }

    @Override
    public void entered(Identity player, Consumer<Wire.ChatPass> passes) {
        // The head learns it from the join, and tells the seat of each pass.
    }

    @Override
    public void moved(Identity player, String title, Cell cell) {
        Berth berth = byKey.get(player.key());
        if (berth != null) {
            berth.spot = Nodes.ToHead.Moved.newBuilder()
                    .setSeat(berth.seat().number())
                    .setTitle(title)
                    .setCell(WorldCodec.encode(cell))
                    .build();
            berth.map = berth.zone.value().map(maps::nameOf).orElse(berth.map);
            toHead(Nodes.ToHead.newBuilder().setMoved(berth.spot));
        }
    }

    @Override
    public void left(Identity player) {
        Optional.ofNullable(byKey.remove(player.key()))
                .ifPresent(berth -> bySeat.remove(berth.seat().number()));
    }

    @Override
    public CompletableFuture<Boolean> muteChanged(String name) {
        return exchange.ask(
                        offices.head.node(),
                        Exchange.note(Nodes.ToHead.newBuilder().setMuteChanged(name)))
                .thenApply(Nodes.Reply::getYes);
    }
}
