package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.SavedPlayer;
import dev.ninegrid.world.Position;
import java.util.HashMap;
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

    /** @param claim null if nothing is saved for this player */
    Resident(Avatar avatar, ZoneMessage.Join join, @Nullable Claim claim) {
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
                .setEpoch(viewer.epoch());
        return claim == null ? packed : packed.setClaim(TravellerCodec.encode(claim));
    }

    static Resident unpack(Nodes.ZoneState.Player packed, Avatar avatar, ZoneMessage.Join join) {
        var resident = new Resident(avatar, join, packed.hasClaim() ? TravellerCodec.decode(packed.getClaim()) : null);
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

    /** Empty if nothing is saved for this player, or nothing has changed since the last time. */
    Optional<Save> takeSave(String map, Position position) {
        if (claim == null) {
            return Optional.empty();
        }
        SavedPlayer before = claim.saved();
        Edition edition = avatar.scene().edition();
        var data = new HashMap<>(before == null ? Map.of() : before.data());
        data.put(Traveller.STAMINA, Integer.toString(avatar.walker().stamina()));
        edition.save().write(data, edition.rules().select(avatar.values, Attribute::isSaved), avatar.items);
        var now = new SavedPlayer(map, position, avatar.unit().facing(), data);
        if (now.equals(before)) {
            return Optional.empty();
        }
        claim = new Claim(claim.epoch(), now);
        return Optional.of(new Save(identity().account(), claim.epoch(), now));
    }

    /** Gives up the right to save, if it had it. */
    @Nullable
    Claim takeClaim() {
        Claim taken = claim;
        claim = null;
        return taken;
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
