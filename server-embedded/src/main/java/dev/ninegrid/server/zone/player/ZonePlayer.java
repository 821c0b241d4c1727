package dev.ninegrid.server.zone.player;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.replication.PlayerView;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.server.zone.state.PlayerTransferCodec;
import dev.ninegrid.server.zone.state.SavedLocations;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A player who has a unit in the zone, through whatever connections they have in turn. */
public final class ZonePlayer {
    private static final long PRESENT = Long.MAX_VALUE;

    private final PlayerEntity playerEntity;
    private ZoneMessage.Join join;
    private PlayerView view;
    private @Nullable ClickTimer clicks;
    private long leavesInFrame = PRESENT;
    private @Nullable PlayerClaim claim;
    private final @Nullable PlayerLocation entrance;

    /** Where it was at its last save in this zone; null before the first. */
    private @Nullable PlayerLocation savedAt;

    private int savedStamina;
    private long savedLastMessage;

    /**
     * Seats a player.
     *
     * @param claim null if nothing is saved for this player
     * @param entrance where they have come from on a public map, if this zone is private
     */
    ZonePlayer(
            PlayerEntity playerEntity,
            ZoneMessage.Join join,
            @Nullable PlayerClaim claim,
            @Nullable PlayerLocation entrance) {
        this.entrance = entrance;
        this.playerEntity = playerEntity;
        this.join = join;
        this.claim = claim;
        claimIfNewlyRegistered();
        view = new PlayerView(join.sync());
    }

    /** A guest who registers keeps their unit, so the new account is never loaded. An owner has no claim if loading failed. */
    private void claimIfNewlyRegistered() {
        if (claim == null && identity().hasAccount() && !identity().owner()) {
            claim = new PlayerClaim(0, null);
        }
    }

    public Nodes.ZoneState.Player.Builder pack() {
        var packed = Nodes.ZoneState.Player.newBuilder()
                .setKey(identity().key())
                .setLeavesInFrame(leavesInFrame)
                .setEntrance(entrance == null ? "" : entrance.encode())
                .setEpoch(view.epoch());
        return claim == null ? packed : packed.setClaim(PlayerTransferCodec.encode(claim));
    }

    public static ZonePlayer unpack(Nodes.ZoneState.Player packed, PlayerEntity playerEntity, ZoneMessage.Join join) {
        var player = new ZonePlayer(
                playerEntity,
                join,
                packed.hasClaim() ? PlayerTransferCodec.decode(packed.getClaim()) : null,
                PlayerLocation.decode(packed.getEntrance()).orElse(null));
        player.leavesInFrame = packed.getLeavesInFrame();
        player.view.countEpochsFrom(packed.getEpoch());
        return player;
    }

    void handOverTo(ZoneMessage.Join next) {
        join = next;
        claimIfNewlyRegistered();
        view = new PlayerView(next.sync());
        clicks = null;
        playerEntity.replaceWalker(next.lastInput());
        // Another connection numbers its requests anew.
        playerEntity.mail.removeIf(Wire.ServerMessage::hasAnswer);
        leavesInFrame = PRESENT;
    }

    public void debug(Wire.Debug wanted) {
        view.debug(wanted.getChecksumEveryFrame());
        playerEntity.movement().trace(wanted.getTraceSearches());
        clicks = wanted.getTraceClicks() ? Objects.requireNonNullElseGet(clicks, ClickTimer::new) : null;
    }

    /** Null unless the player has asked for their clicks to be timed. */
    public @Nullable ClickTimer clicks() {
        return clicks;
    }

    void goAwayUntil(long frame) {
        playerEntity.replaceWalker(0);
        leavesInFrame = frame;
    }

    public boolean isAway() {
        return leavesInFrame != PRESENT;
    }

    boolean isOverdue(long frame) {
        return frame >= leavesInFrame;
    }

    public void sendMail() {
        if (!playerEntity.mail.isEmpty()) {
            playerEntity.mail.forEach(connection()::tell);
            playerEntity.mail.clear();
        }
    }

    /** Where the player is now. */
    PlayerLocation location() {
        ZoneContext context = playerEntity.context();
        String key = context.instanceKey().orElse("");
        return new PlayerLocation(
                context.map(),
                playerEntity.unit().position(),
                playerEntity.unit().facing(),
                key,
                key.isEmpty() ? 0 : context.saver.copy());
    }

    /** The last place that they have been in on a public map. */
    @Nullable
    PlayerLocation publicPlace() {
        return playerEntity.context().instanceKey().isEmpty() ? location() : entrance;
    }

    /**
     * Empty if nothing is saved for this player, or nothing has changed since the last time.
     *
     * @param isLast whether they are logging out
     */
    Optional<PlayerSave> takeSave(PlayerLocation at, boolean isLast) {
        boolean hasChanged = playerEntity.isUnsaved;
        int stamina = playerEntity.movement().stamina();
        playerEntity.isUnsaved = false;
        if (claim == null || !(hasChanged || isLast || stamina != savedStamina || !at.equals(savedAt))) {
            return Optional.empty();
        }
        SavedPlayer before = claim.saved();
        String game = playerEntity.context().gameVersion().data().id();
        SavedData data = SavedData.ofPlayer(game, before == null ? Map.of() : before.data());
        if (hasChanged || savedAt == null) {
            playerEntity.context().codec.write(playerEntity, data);
        }
        SavedLocations.write(data, at, publicPlace());
        data.putForAllGames(PlayerTransfer.STAMINA, stamina);
        var now = new SavedPlayer(
                at.map(),
                Objects.requireNonNullElse(at.position(), playerEntity.unit().position()),
                at.facing(),
                data.toMap());
        var read = playerEntity.lastMessage == savedLastMessage
                ? null
                : new PlayerSave.ReadMail(game, playerEntity.lastMessage);
        claim = new PlayerClaim(claim.fencingToken(), now);
        savedAt = at;
        savedStamina = stamina;
        savedLastMessage = playerEntity.lastMessage;
        return Optional.of(new PlayerSave(identity().account(), claim.fencingToken(), now, hasChanged, isLast, read));
    }

    /** Null if nothing is saved for this player. */
    @Nullable
    PlayerClaim claim() {
        return claim;
    }

    boolean isSaved() {
        return claim != null;
    }

    public PlayerEntity playerEntity() {
        return playerEntity;
    }

    public Identity identity() {
        return join.identity();
    }

    public ZoneMessage.ConnectionRef connection() {
        return join.connection();
    }

    public PlayerView view() {
        return view;
    }
}
