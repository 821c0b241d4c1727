package dev.ninegrid.simulation.world;

import dev.ninegrid.api.Unit;
import dev.ninegrid.client.sync.Replica;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.FrameUnpacker;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.gate.LoopbackGate;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.world.CellBlock;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One connection of a simulated player. It plays its frames on a real client's replica, and verifies the result. */
final class SimulatedConnection implements LoopbackGate.Client {
    private final FrameUnpacker unpacker = new FrameUnpacker();
    private final Queue<Wire.Answer> answers = new ArrayDeque<>();
    private final String player;
    private final FailureLog failures;
    private final @Nullable PlayerTranscript transcript;
    private final RunDigest digest;
    private final ZoneMessage.ConnectionRef ref;
    private @Nullable Replica replica;
    private boolean open = true;

    SimulatedConnection(
            String player,
            LoopbackGate gate,
            FailureLog failures,
            RunDigest digest,
            @Nullable PlayerTranscript transcript) {
        this.player = player;
        this.failures = failures;
        this.digest = digest;
        this.transcript = transcript;
        ref = gate.connect(this);
    }

    ZoneMessage.ConnectionRef ref() {
        return ref;
    }

    boolean isOpen() {
        return open;
    }

    Queue<Wire.Answer> answers() {
        return answers;
    }

    List<Wire.Quest> quests() {
        return replica == null
                ? List.of()
                : replica.questsAndParty().sentQuests().getListList();
    }

    @Override
    public void receive(Wire.ServerMessage message) {
        if (message.hasFrame() || message.hasPackedFrame()) {
            play(message);
            return;
        }
        if (message.hasAnswer()) {
            answers.add(message.getAnswer());
            digest.add(message.getAnswer().getReason());
        } else if (message.hasNotice()) {
            digest.add(message.getNotice().getText());
        }
        if (transcript != null) {
            transcript.add(message);
        }
    }

    private void play(Wire.ServerMessage message) {
        try {
            DecodedFrame frame = unpacker.unpack(message);
            Replica next = replica == null ? Replica.first(frame) : replica.next(frame);
            replica = next;
            for (CellBlock block : frame.blocks()) {
                if (!frame.header().hasEpoch()
                        && block.checksum().isPresent()
                        && next.checksumOf(block.cell()) != block.checksum().getAsInt()) {
                    desync("units", "the checksum of the cell " + block.cell() + " differs", null);
                }
            }
        } catch (IllegalArgumentException malformed) {
            desync("frame", "it got " + malformed.getMessage(), malformed);
        }
    }

    @Override
    public void delivered(FrameBatch batch) {
        if (transcript != null && replica != null) {
            transcript.addShows(batch, ref.id(), replica.centre());
        }
    }

    /**
     * Compares the whole replica with the zone. Checksums alone would miss a cell that the zone sends nothing about.
     * Call when the zone has just sent its frame.
     */
    void compareWith(ZoneSimulation zone) {
        Replica held = replica;
        if (held == null
                || held.map().zone() != zone.id()
                || held.frame() != zone.frame()
                || !(zone.api().unit(held.selfId()).orElse(null) instanceof PlayerEntity self)) {
            return;
        }
        int inView = 0;
        for (Unit unit : zone.api().units()) {
            var entity = (Entity) unit;
            if (self.hasInView(entity)) {
                inView++;
                if (!entity.unit().equals(held.units().get(entity.id()))) {
                    desync("units", "it has " + held.units().get(entity.id()) + " for " + entity.unit(), null);
                    return;
                }
            }
        }
        var items = new TreeMap<String, Integer>();
        held.privateState().items().forEach((item, count) -> items.put(item, count.intValue()));
        if (inView != held.units().size()) {
            desync("units", "it has " + held.units().size() + " units in view, and not " + inView, null);
        } else if (!items.equals(self.heldItems())) {
            desync("items", "it has the items " + items + ", and not " + self.heldItems(), null);
        }
    }

    private void desync(String what, String difference, @Nullable Throwable cause) {
        failures.add(
                Failure.Kind.DESYNC,
                "desync of " + what,
                "%s's client is out of sync: %s. This is a bug in Ninegrid, and not in the game."
                        .formatted(player, difference),
                replica == null ? 0 : replica.map().zone(),
                cause);
    }

    @Override
    public void closed() {
        open = false;
    }
}
