package dev.ninegrid.server.zone.state;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.SavedPlayer;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.OptionalDouble;

/** Encodes a {@link PlayerTransfer} for another node, and decodes it. */
public final class PlayerTransferCodec {
    private PlayerTransferCodec() {}

    public static Nodes.PlayerTransfer encode(PlayerTransfer transfer) {
        var wire = Nodes.PlayerTransfer.newBuilder()
                .setTo(transfer.to().encode())
                .setStamina(transfer.stamina())
                .setParty(transfer.party());
        transfer.from().ifPresent(wire::setFrom);
        Optional.ofNullable(transfer.entrance()).map(PlayerLocation::encode).ifPresent(wire::setEntrance);
        Optional.ofNullable(transfer.carried()).map(PlayerTransferCodec::encode).ifPresent(wire::setCarried);
        Optional.ofNullable(transfer.claim()).map(PlayerTransferCodec::encode).ifPresent(wire::setClaim);
        return wire.build();
    }

    public static PlayerTransfer decode(Nodes.PlayerTransfer wire) {
        return new PlayerTransfer(
                PlayerLocation.decode(wire.getTo()).orElseThrow(),
                PlayerLocation.decode(wire.getEntrance()).orElse(null),
                wire.getStamina(),
                wire.hasFrom() ? Optional.of(wire.getFrom()) : Optional.empty(),
                wire.hasCarried() ? decode(wire.getCarried()) : null,
                wire.hasClaim() ? decode(wire.getClaim()) : null,
                wire.getParty());
    }

    private static Nodes.CarriedState encode(PlayerTransfer.CarriedState carried) {
        var wire = Nodes.CarriedState.newBuilder()
                .putAllValues(AttributeCodec.encode(carried.values()))
                .putAllSavedValues(AttributeCodec.encode(carried.savedValues()))
                .putAllItems(carried.items())
                .putAllStoredItems(carried.storedItems())
                .putAllCooldowns(carried.cooldowns())
                .setFrozen(carried.frozen())
                .addAllInbox(carried.inbox())
                .setLastMessage(carried.lastMessage());
        carried.timers()
                .forEach((name, frames) -> wire.addTimersBuilder().setName(name).setFrame(frames));
        carried.speed().ifPresent(wire::setSpeed);
        return wire.build();
    }

    private static PlayerTransfer.CarriedState decode(Nodes.CarriedState wire) {
        var timers = new LinkedHashMap<String, Long>();
        wire.getTimersList().forEach(timer -> timers.put(timer.getName(), timer.getFrame()));
        return new PlayerTransfer.CarriedState(
                AttributeCodec.decode(wire.getValuesMap()),
                AttributeCodec.decode(wire.getSavedValuesMap()),
                wire.getItemsMap(),
                wire.getStoredItemsMap(),
                timers,
                wire.getCooldownsMap(),
                wire.getFrozen(),
                wire.hasSpeed() ? OptionalDouble.of(wire.getSpeed()) : OptionalDouble.empty(),
                wire.getInboxList(),
                wire.getLastMessage());
    }

    static Nodes.Claim encode(PlayerClaim claim) {
        var wire = Nodes.Claim.newBuilder().setFencingToken(claim.fencingToken());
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

    static PlayerClaim decode(Nodes.Claim wire) {
        Nodes.Claim.Saved saved = wire.getSaved();
        return new PlayerClaim(
                wire.getFencingToken(),
                wire.hasSaved()
                        ? new SavedPlayer(
                                saved.getMap(),
                                WorldCodec.decodePosition(saved.getPosition()),
                                saved.getFacing(),
                                saved.getDataMap())
                        : null);
    }
}
