package dev.ninegrid.server.zone.replication;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.aoi.VisibilityGroup;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.PlayerEntity.PrivateChange;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.movement.MovementAgent.CorrectionCause;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.TintFade;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tracks what one player's client has been told about their view and their own state, and builds their frame headers.
 */
public final class PlayerView {
    /** Snapshots cost far more than blocks, so no client can have them in every frame. */
    private static final int FRAMES_BETWEEN_REFRESHES = 10;

    private static final int FRAMES_BETWEEN_STAMINA = 5;

    private final ReplicatedValue<Wire.Quests> quests =
            new ReplicatedValue<>(Wire.Quests.getDefaultInstance(), this::noteValueChanged);
    private final ReplicatedValue<Wire.Party> party =
            new ReplicatedValue<>(Wire.Party.getDefaultInstance(), this::noteValueChanged);

    private final GateLink gate;
    private final int connectionId;

    private boolean valuesChanged;
    private Wire.Sync wanted;
    private Wire.Streams streams = Wire.Streams.FRAMES;
    private @Nullable Cell centre;
    private int centreColumn;
    private int centreRow;
    private List<Cell> newCells = List.of();
    private int epoch;
    private long nextRefreshFrame;
    private boolean wantsRefresh = true;
    private boolean wantsOwnState;
    private int staminaSent;
    private TintFade tintSent = TintFade.NONE;
    private boolean checksumEveryFrame;

    /** The unit whose view a workbench user has borrowed in place of their own. */
    private @Nullable Entity viewedAs;

    // As of the last frame.
    private @Nullable VisibilityGroup audience;
    private boolean audienceHadHiddenUnits;

    public PlayerView(ZoneMessage.Join join) {
        gate = join.connection().gate();
        connectionId = join.connection().id();
        wanted = join.sync();
    }

    GateLink gate() {
        return gate;
    }

    int connectionId() {
        return connectionId;
    }

    private void noteValueChanged() {
        valuesChanged = true;
    }

    /**
     * The number of the current sync epoch. Each refresh begins a new one, with snapshots that replace all that the
     * client holds.
     */
    public int epoch() {
        return epoch;
    }

    public ReplicatedValue<Wire.Quests> quests() {
        return quests;
    }

    public ReplicatedValue<Wire.Party> party() {
        return party;
    }

    /** Continues the numbering of another copy of the zone. */
    public void continueFromEpoch(int last) {
        epoch = last;
    }

    /** Begins a new epoch as soon as the rate limit allows. */
    public void refreshSoon() {
        wantsRefresh = true;
    }

    /** Begins a new epoch with the next frame. */
    public void refreshNow() {
        wantsRefresh = true;
        nextRefreshFrame = 0;
    }

    public void setChecksumEveryFrame(boolean on) {
        checksumEveryFrame = on;
    }

    public void setSync(Wire.Sync changed) {
        wantsRefresh |= changed.getStreams() != wanted.getStreams();
        wantsOwnState |= changed.getPredict() && !wanted.getPredict();
        wanted = changed;
    }

    /** Centres the view on another unit, or for null on the player's own again. */
    public void viewAs(@Nullable Entity other) {
        if (!Objects.equals(other, viewedAs)) {
            viewedAs = other;
            refreshNow();
        }
    }

    /** The unit whose view the client gets. */
    Entity viewer(PlayerEntity player) {
        if (viewedAs != null && viewedAs.isGone()) {
            viewAs(null);
        }
        return Objects.requireNonNullElse(viewedAs, player);
    }

    /** No block tells of the hidden units that a viewer gains or loses with a party, so that takes a new epoch. */
    void setAudience(VisibilityGroup current, boolean hasHiddenUnits) {
        if (!hasHiddenUnits && !audienceHadHiddenUnits && isSame(current, audience)) {
            return;
        }
        if ((hasHiddenUnits || audienceHadHiddenUnits) && !current.equals(audience)) {
            refreshNow();
        }
        audience = current;
        audienceHadHiddenUnits = hasHiddenUnits;
    }

    /** Spares an uneventful frame the cache misses of comparing two objects' fields. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Object one, @Nullable Object other) {
        return one == other;
    }

    boolean wantsChecksumEveryFrame() {
        return checksumEveryFrame;
    }

    boolean receives(SyncStream stream) {
        return stream.isIn(streams);
    }

    /** The view's middle cell, as of the last {@link #nextHeader}. */
    Cell centre() {
        return Objects.requireNonNull(centre);
    }

    void addCentreTo(CellSet centres) {
        centres.add(centreColumn, centreRow);
    }

    /** The cells that have come into view, and so need a snapshot. */
    List<Cell> takeNewCells() {
        List<Cell> taken = newCells;
        if (!taken.isEmpty()) {
            newCells = List.of();
        }
        return taken;
    }

    /** Centres the view on the unit's cell, and returns this frame's header; null if there is nothing to tell. */
    Wire.@Nullable Frame nextHeader(PlayerEntity player, long frame, TintFade tint) {
        Entity viewer = viewer(player);
        boolean borrowed = viewedAs != null;
        MovementAgent movement = player.movement();
        CorrectionCause correction = movement.takeCorrection();
        boolean sendsOwnState = wantsOwnState || correction != CorrectionCause.NONE;
        Cell previous = centre;
        Cell cell = viewer.aoiEntry().cell();
        boolean refreshes = wantsRefresh && frame >= nextRefreshFrame;
        boolean moved = previous == null || !viewer.aoiEntry().isIn(centreColumn, centreRow);
        boolean sendsStamina = frame % FRAMES_BETWEEN_STAMINA == 0 && movement.stamina() != staminaSent;
        TintFade known = refreshes ? TintFade.NONE : tintSent;
        boolean sendsTint = !isSame(tint, known) && !tint.equals(known);
        if (!isSame(tint, tintSent)) {
            tintSent = tint;
        }
        boolean sendsPrivateState = player.hasPrivateChanges() || (!borrowed && valuesChanged);
        if (!refreshes && !sendsTint && !moved && !sendsStamina && !sendsOwnState && !sendsPrivateState) {
            return null;
        }

        Unit unit = viewer.unit();
        var header = Wire.Frame.newBuilder();
        if (refreshes) {
            streams = wanted.getStreams() == Wire.Streams.UNRECOGNIZED ? Wire.Streams.FRAMES : wanted.getStreams();
            header.getEpochBuilder()
                    .setNumber(++epoch)
                    .setUnit(unit.id())
                    .setStreams(streams)
                    .setBorrowed(borrowed);
            wantsRefresh = false;
            nextRefreshFrame = frame + FRAMES_BETWEEN_REFRESHES;
        }
        if (refreshes || moved) {
            header.setCentre(WorldCodec.encode(cell));
            centre = cell;
            centreColumn = cell.x();
            centreRow = cell.y();
            newCells = new ArrayList<>(cell.view());
            if (!refreshes && previous != null) {
                newCells.removeIf(previous::sees);
            }
        }
        if (refreshes || sendsOwnState) {
            header.setInput(MoveCodec.encode(movement.ack()));
            if (!borrowed && (wanted.getPredict() || receives(SyncStream.STATE))) {
                header.setOwn(MoveCodec.encode(unit, movement.movementState())
                        .setKnocked(correction == CorrectionCause.KNOCKBACK)
                        .setRuled(correction == CorrectionCause.RULES || correction == CorrectionCause.TELEPORT)
                        .setPlaced(correction == CorrectionCause.TELEPORT));
            }
            wantsOwnState = false;
        }
        if (sendsTint) {
            header.setTint(WorldCodec.encode(tint));
        }
        if (refreshes || sendsStamina) {
            staminaSent = movement.stamina();
            header.setStamina(staminaSent);
        }
        if (!borrowed) {
            addPrivateState(player, header, refreshes);
            quests.flush(refreshes, header::setQuests);
            party.flush(refreshes, header::setParty);
            valuesChanged = false;
        }
        player.clearPrivateChanges();
        return header.build();
    }

    /**
     * Adds each part that has changed. A new epoch empties all parts at the client, so it brings every part that is not
     * empty.
     */
    private static void addPrivateState(PlayerEntity player, Wire.Frame.Builder header, boolean newEpoch) {
        if (newEpoch || player.hasPrivateChange(PrivateChange.ATTRIBUTES)) {
            Map<String, Object> attributes =
                    player.valuesOf(attribute -> attribute.visibility() == Attribute.Visibility.OWNER);
            if (!newEpoch || !attributes.isEmpty()) {
                header.getAttributesBuilder().putAllByName(AttributeCodec.encode(attributes));
            }
        }
        if (newEpoch ? player.hasItems() : player.hasPrivateChange(PrivateChange.ITEMS)) {
            player.heldItems().forEach(header.getItemsBuilder()::putByName);
        }
        if (newEpoch ? !player.cooldowns().isEmpty() : player.hasPrivateChange(PrivateChange.COOLDOWNS)) {
            header.getCooldownsBuilder().putAllByName(player.cooldowns());
        }
        header.setLeaving(player.departure() != null);
    }
}
