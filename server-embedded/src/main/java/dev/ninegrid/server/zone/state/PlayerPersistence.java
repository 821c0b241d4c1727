package dev.ninegrid.server.zone.state;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Loads one player into a zone, builds their saves, and packs them for the next zone. It holds their claim. */
public final class PlayerPersistence {
    private final ZonePersistence zone;
    private final ZoneContext context;
    private final PlayerEntity player;
    private final @Nullable PlayerLocation entrance;
    private @Nullable PlayerClaim claim;

    // As of the player's last save in this zone. The location is null before the first.
    private @Nullable PlayerLocation savedLocation;
    private int savedStamina;
    private long savedLastMessage;

    private PlayerPersistence(
            ZonePersistence zone, PlayerEntity player, @Nullable PlayerClaim claim, @Nullable PlayerLocation entrance) {
        this.zone = zone;
        this.player = player;
        this.claim = claim;
        this.entrance = entrance;
        context = zone.context();
    }

    /** Gives a new entity the state that its player has carried from the last zone, or else their saved state. */
    public static PlayerPersistence load(ZonePersistence zone, PlayerEntity player, PlayerTransfer transfer) {
        PlayerClaim claim = transfer.claim();
        var loaded = new PlayerPersistence(zone, player, claim, transfer.entrance());
        PlayerTransfer.CarriedState carried = transfer.carried();
        SavedPlayer saved = claim == null ? null : claim.saved();
        if (carried != null) {
            loaded.unpack(carried);
        } else if (saved != null) {
            zone.codec()
                    .read(
                            player,
                            SavedData.ofPlayer(zone.context().game().data().id(), saved.data()));
        }
        player.markSaved();
        player.setParty(transfer.party());
        return loaded;
    }

    /** Continues from a zone's snapshot, which has restored the entity already. */
    public static PlayerPersistence restore(
            ZonePersistence zone, PlayerEntity player, Nodes.ZoneState.Player snapshot) {
        return new PlayerPersistence(
                zone,
                player,
                snapshot.hasClaim() ? PlayerTransferCodec.decode(snapshot.getClaim()) : null,
                PlayerLocation.decode(snapshot.getEntrance()).orElse(null));
    }

    public void writeTo(Nodes.ZoneState.Player.Builder snapshot) {
        snapshot.setEntrance(entrance == null ? "" : entrance.encode());
        if (claim != null) {
            snapshot.setClaim(PlayerTransferCodec.encode(claim));
        }
    }

    private void unpack(PlayerTransfer.CarriedState carried) {
        player.loadValues(carried.values(), Map.of());
        player.loadItems(carried.items());
        player.storage().load(carried.storedItems());
        carried.timers().forEach(player::scheduleTimer);
        carried.cooldowns().forEach((action, frames) -> player.loadCooldown(action, context.frame() + frames));
        player.inbox().load(carried.inbox(), carried.lastMessage());
        player.setSpeedOverrides(carried.frozen(), carried.speed());
        zone.migration().restore(player, carried.savedValues());
        player.applySpeed();
    }

    /** Packs the player for another zone. Take their save first, so that the claim is up to date. */
    public PlayerTransfer transferTo(PlayerLocation to) {
        var cooldowns = new TreeMap<>(player.cooldowns());
        cooldowns.replaceAll((action, frame) -> frame - context.frame());
        var carried = new PlayerTransfer.CarriedState(
                Map.copyOf(player.ownValues()),
                zone.migration().savedValuesOf(player),
                Map.copyOf(player.heldItems()),
                Map.copyOf(player.storage().items()),
                player.timersLeft(),
                cooldowns,
                player.isFrozen(),
                player.ownSpeed(),
                player.inbox().bodies(),
                player.inbox().lastNumber());
        return new PlayerTransfer(
                to,
                to.isPrivate() ? lastPublicLocation() : null,
                player.movement().stamina(),
                Optional.of(context.map().name()),
                carried,
                claim,
                "");
    }

    /**
     * Starts saving a guest who has registered. They keep their unit, so their new account is never loaded, and its
     * fencing token is still 0. An owner is left out, since an owner has no claim if loading failed.
     */
    public void claimIfNewlyRegistered(Identity identity) {
        if (claim == null && identity.hasAccount() && !identity.owner()) {
            claim = new PlayerClaim(0, null);
        }
    }

    /** False if nothing is saved for this player, as for a guest. */
    public boolean hasClaim() {
        return claim != null;
    }

    /** Where the player is now. */
    public PlayerLocation location() {
        return new PlayerLocation(
                context.map().name(),
                player.unit().position(),
                player.unit().facing(),
                context.instanceKey(),
                context.isPrivate() ? zone.saver().copy() : 0);
    }

    private @Nullable PlayerLocation lastPublicLocation() {
        return context.isPrivate() ? entrance : location();
    }

    /**
     * Builds the player's next save. It is empty if nothing is saved for them, or nothing has changed since the last
     * save.
     *
     * @param isLast whether they are logging out
     */
    public Optional<PlayerSave> takeSave(long account, PlayerLocation at, boolean isLast) {
        boolean hasChanged = player.isUnsaved();
        int stamina = player.movement().stamina();
        player.markSaved();
        if (claim == null || !(hasChanged || isLast || stamina != savedStamina || !at.equals(savedLocation))) {
            return Optional.empty();
        }
        SavedPlayer before = claim.saved();
        String game = context.game().data().id();
        SavedData data = SavedData.ofPlayer(game, before == null ? Map.of() : before.data());
        if (hasChanged || savedLocation == null) {
            zone.codec().write(player, data);
        }
        SavedLocations.write(data, at, lastPublicLocation());
        data.putForAllGames(PlayerTransfer.STAMINA, stamina);
        var now = new SavedPlayer(
                at.map(),
                Objects.requireNonNullElse(at.position(), player.unit().position()),
                at.facing(),
                data.toMap());
        long lastMessage = player.inbox().lastNumber();
        var read = lastMessage == savedLastMessage ? null : new PlayerSave.ReadMail(game, lastMessage);
        claim = new PlayerClaim(claim.fencingToken(), now);
        savedLocation = at;
        savedStamina = stamina;
        savedLastMessage = lastMessage;
        return Optional.of(new PlayerSave(account, claim.fencingToken(), now, hasChanged, isLast, read));
    }
}
