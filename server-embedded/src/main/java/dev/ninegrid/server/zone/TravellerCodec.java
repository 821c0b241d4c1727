package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.SavedPlayer;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.OptionalDouble;

/** Converts a player who is between two zones, which may be on two nodes. */
public final class TravellerCodec {
    private TravellerCodec() {}

    public static Nodes.Traveller encode(Traveller traveller) {
        Traveller.Baggage baggage = traveller.baggage();
        var wire = Nodes.Traveller.newBuilder()
                .setMap(traveller.map())
                .setFacing(traveller.facing())
                .setStamina(traveller.stamina())
                .putAllValues(AttributeCodec.encode(baggage.values()))
                .putAllItems(baggage.items())
                .putAllCooldowns(baggage.cooldowns())
                .setFrozen(baggage.frozen());
        baggage.timers()
                .forEach((name, frames) -> wire.addTimersBuilder().setName(name).setFrame(frames));
        baggage.speed().ifPresent(wire::setSpeed);
        traveller.from().ifPresent(wire::setFrom);
        Optional.ofNullable(traveller.position()).map(WorldCodec::encode).ifPresent(wire::setPosition);
        Optional.ofNullable(traveller.claim()).map(TravellerCodec::encode).ifPresent(wire::setClaim);
        return wire.build();
    }

    public static Traveller decode(Nodes.Traveller wire) {
        var timers = new LinkedHashMap<String, Long>();
        wire.getTimersList().forEach(timer -> timers.put(timer.getName(), timer.getFrame()));
        return new Traveller(
                wire.getMap(),
                wire.hasPosition() ? WorldCodec.decodePosition(wire.getPosition()) : null,
                wire.getFacing(),
                wire.getStamina(),
                wire.hasFrom() ? Optional.of(wire.getFrom()) : Optional.empty(),
                new Traveller.Baggage(
                        AttributeCodec.decode(wire.getValuesMap()),
                        wire.getItemsMap(),
                        timers,
                        wire.getCooldownsMap(),
                        wire.getFrozen(),
                        wire.hasSpeed() ? OptionalDouble.of(wire.getSpeed()) : OptionalDouble.empty()),
                wire.hasClaim() ? decode(wire.getClaim()) : null);
    }

    static Nodes.Claim encode(Claim claim) {
        var wire = Nodes.Claim.newBuilder().setEpoch(claim.epoch());
        SavedPlayer saved = claim.saved();
        if (saved != null) {
            wire.getSavedBuilder()
                    .setMap(saved.map())
                    .setPosition(WorldCodec.encode(saved.position()))
                    .setFacing(saved.facing())
                    .putAllData(saved.data());
        }
        return wire.build();
    }

    static Claim decode(Nodes.Claim wire) {
        Nodes.Claim.Saved saved = wire.getSaved();
        return new Claim(
                wire.getEpoch(),
                wire.hasSaved()
                        ? new SavedPlayer(
                                saved.getMap(),
                                WorldCodec.decodePosition(saved.getPosition()),
                                saved.getFacing(),
                                saved.getDataMap())
                        : null);
    }
}
