package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.saving.Location;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.SavedPlayer;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.OptionalDouble;

/** Converts a player who is between two zones, which may be on two nodes. */
public final class TravellerCodec {
    private TravellerCodec() {}

    public static Nodes.Traveller encode(Traveller traveller) {
        var wire = Nodes.Traveller.newBuilder()
                .setTo(traveller.to().encode())
                .setStamina(traveller.stamina())
                .setParty(traveller.party());
        traveller.from().ifPresent(wire::setFrom);
        Optional.ofNullable(traveller.entrance()).map(Location::encode).ifPresent(wire::setEntrance);
        Optional.ofNullable(traveller.baggage()).map(TravellerCodec::encode).ifPresent(wire::setBaggage);
        Optional.ofNullable(traveller.claim()).map(TravellerCodec::encode).ifPresent(wire::setClaim);
        return wire.build();
    }

    public static Traveller decode(Nodes.Traveller wire) {
        return new Traveller(
                Location.decode(wire.getTo()).orElseThrow(),
                Location.decode(wire.getEntrance()).orElse(null),
                wire.getStamina(),
                wire.hasFrom() ? Optional.of(wire.getFrom()) : Optional.empty(),
                wire.hasBaggage() ? decode(wire.getBaggage()) : null,
                wire.hasClaim() ? decode(wire.getClaim()) : null,
                wire.getParty());
    }

    private static Nodes.Baggage encode(Traveller.Baggage baggage) {
        var wire = Nodes.Baggage.newBuilder()
                .putAllValues(AttributeCodec.encode(baggage.values()))
                .putAllSavedValues(AttributeCodec.encode(baggage.savedValues()))
                .putAllItems(baggage.items())
                .putAllCooldowns(baggage.cooldowns())
                .setFrozen(baggage.frozen())
                .addAllInbox(baggage.inbox())
                .setLastMessage(baggage.lastMessage());
        baggage.timers()
                .forEach((name, frames) -> wire.addTimersBuilder().setName(name).setFrame(frames));
        baggage.speed().ifPresent(wire::setSpeed);
        return wire.build();
    }

    private static Traveller.Baggage decode(Nodes.Baggage wire) {
        var timers = new LinkedHashMap<String, Long>();
        wire.getTimersList().forEach(timer -> timers.put(timer.getName(), timer.getFrame()));
        return new Traveller.Baggage(
                AttributeCodec.decode(wire.getValuesMap()),
                AttributeCodec.decode(wire.getSavedValuesMap()),
                wire.getItemsMap(),
                timers,
                wire.getCooldownsMap(),
                wire.getFrozen(),
                wire.hasSpeed() ? OptionalDouble.of(wire.getSpeed()) : OptionalDouble.empty(),
                wire.getInboxList(),
                wire.getLastMessage());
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
