package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.Location;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.SavedPlayer;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A player who has a unit in the zone, through whatever connections they have in turn. */
final class Resident {
    private static final long PRESENT = Long.MAX_VALUE;

    private final Avatar avatar;
    private ZoneMessage.Join join;
    private Viewer viewer;
    private @Nullable ClickTimer clicks;
    private long leavesInFrame = PRESENT;
    private @Nullable Claim claim;
    private final @Nullable Location entrance;

    /** Where it was at its last save in this zone; null before the first. */
    private @Nullable Location savedAt;

    private int savedStamina;
    private long savedLastMessage;

    /**
     * Seats a player.
     *
     * @param claim null if nothing is saved for this player
     * @param entrance where they have come from on a public map, if this zone is private
     */
    Resident(Avatar avatar, ZoneMessage.Join join, @Nullable Claim claim, @Nullable Location entrance) {
        this.entrance = entrance;
        this.avatar = avatar;
        this.join = join;
        this.claim = claim;
        claimIfNewlyRegistered();
        viewer = new Viewer(join.sync());
    }

    /** A guest who registers keeps their unit, so the new account is never loaded. An owner has no claim if loading failed. */
    private void claimIfNewlyRegistered() {
        if (claim == null && identity().hasAccount() && !identity().owner()) {
            claim = new Claim(0, null);
        }
    }

    Nodes.ZoneState.Player.Builder pack() {
        var packed = Nodes.ZoneState.Player.newBuilder()
                .setKey(identity().key())
                .setLeavesInFrame(leavesInFrame)
                .setEntrance(entrance == null ? "" : entrance.encode())
                .setEpoch(viewer.epoch());
        return claim == null ? packed : packed.setClaim(TravellerCodec.encode(claim));
    }

    static Resident unpack(Nodes.ZoneState.Player packed, Avatar avatar, ZoneMessage.Join join) {
        var resident = new Resident(
                avatar,
                join,
                packed.hasClaim() ? TravellerCodec.decode(packed.getClaim()) : null,
                Location.decode(packed.getEntrance()).orElse(null));
        resident.leavesInFrame = packed.getLeavesInFrame();
        resident.viewer.countEpochsFrom(packed.getEpoch());
        return resident;
    }

    void handOverTo(ZoneMessage.Join next) {
        join = next;
        claimIfNewlyRegistered();
        viewer = new Viewer(next.sync());
        clicks = null;
        avatar.replaceWalker(next.lastInput());
        // Another connection numbers its requests anew.
        avatar.mail.removeIf(Wire.ServerMessage::hasAnswer);
        leavesInFrame = PRESENT;
    }

    void debug(Wire.Debug wanted) {
        viewer.debug(wanted.getChecksumEveryFrame());
        avatar.walker().trace(wanted.getTraceSearches());
        clicks = wanted.getTraceClicks() ? Objects.requireNonNullElseGet(clicks, ClickTimer::new) : null;
    }

    /** Null unless the player has asked for their clicks to be timed. */
    @Nullable
    ClickTimer clicks() {
        return clicks;
    }

    void goAwayUntil(long frame) {
        avatar.replaceWalker(0);
        leavesInFrame = frame;
    }

    boolean isAway() {
        return leavesInFrame != PRESENT;
    }

    boolean isOverdue(long frame) {
        return frame >= leavesInFrame;
    }

    void sendMail() {
        if (!avatar.mail.isEmpty()) {
            avatar.mail.forEach(seat()::tell);
            avatar.mail.clear();
        }
    }

    /** Where the player is now. */
    Location location() {
        Scene scene = avatar.scene();
        String key = scene.instanceKey().orElse("");
        return new Location(
                scene.map(),
                avatar.unit().position(),
                avatar.unit().facing(),
                key,
                key.isEmpty() ? 0 : scene.saver.copy());
    }

    /** The last place that they have been in on a public map. */
    @Nullable
    Location publicPlace() {
        return avatar.scene().instanceKey().isEmpty() ? location() : entrance;
    }

    /**
     * Empty if nothing is saved for this player, or nothing has changed since the last time.
     *
     * @param isLast whether they are logging out
     */
    Optional<Save> takeSave(Location at, boolean isLast) {
        boolean hasChanged = avatar.isUnsaved;
        int stamina = avatar.walker().stamina();
        avatar.isUnsaved = false;
        if (claim == null || !(hasChanged || isLast || stamina != savedStamina || !at.equals(savedAt))) {
            return Optional.empty();
        }
        SavedPlayer before = claim.saved();
        String game = avatar.scene().edition().data().id();
        SavedData data = SavedData.ofPlayer(game, before == null ? Map.of() : before.data());
        if (hasChanged || savedAt == null) {
            avatar.scene().codec.write(avatar, data);
        }
        SavedPlaces.write(data, at, publicPlace());
        data.putForAllGames(Traveller.STAMINA, stamina);
        var now = new SavedPlayer(
                at.map(),
                Objects.requireNonNullElse(at.position(), avatar.unit().position()),
                at.facing(),
                data.toMap());
        var read = avatar.lastMessage == savedLastMessage ? null : new Save.ReadMail(game, avatar.lastMessage);
        claim = new Claim(claim.epoch(), now);
        savedAt = at;
        savedStamina = stamina;
        savedLastMessage = avatar.lastMessage;
        return Optional.of(new Save(identity().account(), claim.epoch(), now, hasChanged, isLast, read));
    }

    /** Null if nothing is saved for this player. */
    @Nullable
    Claim claim() {
        return claim;
    }

    boolean isSaved() {
        return claim != null;
    }

    Avatar avatar() {
        return avatar;
    }

    Identity identity() {
        return join.identity();
    }

    ZoneMessage.Seat seat() {
        return join.seat();
    }

    Viewer viewer() {
        return viewer;
    }
}
