package dev.ninegrid.server.node;

import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.backstage.Core;
import dev.ninegrid.server.link.Wishes;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells a new head how things stand, from the nodes' surveys. Whatever the last head had in hand is made up for from the database. */
final class Succession {
    private final Core core;
    private final WorldRoster roster;
    private final RemoteZones zones;
    private final NodeCodec codec;

    Succession(Core core, WorldRoster roster, RemoteZones zones, NodeCodec codec) {
        this.core = core;
        this.roster = roster;
        this.zones = zones;
        this.codec = codec;
    }

    /** @param surveys of every node that there is */
    void takeOver(Map<Long, Nodes.Survey> surveys) {
        surveys.forEach((node, survey) -> survey.getZonesList().forEach(zone -> adopt(node, zone)));
        List<Wishes> residents = roster.all();
        List<Nodes.Survey.Player> players = surveys.values().stream()
                .flatMap(survey -> survey.getPlayersList().stream())
                // Of two seats for one player, the one that the zone does not know is the newer, and must win.
                .sorted(Comparator.comparing(player -> roster.at(seatOf(player)).isEmpty()))
                .toList();
        players.forEach(this::restore);
        Set<Seat> taken = players.stream().map(this::seatOf).collect(Collectors.toSet());
        for (Wishes resident : residents) {
            Seat seat = resident.seat();
            if (!taken.contains(seat) && roster.at(seat).isPresent()) {
                long gate = RemoteGate.nodeOf(seat.gate());
                if (gate == Node.NONE || surveys.containsKey(gate)) {
                    roster.take(new ZoneMessage.Leave(seat));
                } else if (!resident.isAway()) {
                    roster.take(new ZoneMessage.Away(seat));
                }
            }
        }
    }

    private void adopt(long node, Nodes.Survey.Zone running) {
        RemoteZone zone = zones.add(running.getId(), running.getMap(), running.getInstance(), running.getKey());
        zone.adoptOn(node, running.getPacking());
        core.atlas.adopt(
                zone,
                running.getMap(),
                running.getInstance(),
                running.getKey(),
                running.getResidentsList().stream().map(codec::decode).toList());
        running.getResidentsList().stream()
                .filter(resident -> !resident.getLeft())
                .map(codec::decode)
                .forEach(roster::add);
    }

    private Seat seatOf(Nodes.Survey.Player player) {
        return codec.decode(player.getWishes().getJoin().getSeat());
    }

    /** Brings the world into line with what a gate wants for one of its seats. */
    void restore(Nodes.Survey.Player player) {
        Wishes wanted = codec.decode(player.getWishes());
        Seat seat = wanted.seat();
        Optional<Wishes> known = roster.at(seat);
        if (known.isPresent()) {
            roster.enterChat(wanted.join(), player.getChatTicket());
            roster.take(new ZoneMessage.Sync(seat, wanted.join().sync()));
        } else if (wanted.isAway()) {
            seat.release(Code.SILENT, "");
        } else if (roster.seat(wanted.join(), player.getChatTicket())) {
            core.atlas.recover(wanted.join(), player.getMap());
        }
        wanted.debug().ifPresent(roster::take);
        if (wanted.isAway() && known.filter(resident -> !resident.isAway()).isPresent()) {
            roster.take(new ZoneMessage.Away(seat));
        }
        if (player.hasMoved()) {
            core.social.moved(
                    wanted.identity(),
                    player.getMoved().getTitle(),
                    WorldCodec.decodeCell(player.getMoved().getCell()));
        }
    }
}
