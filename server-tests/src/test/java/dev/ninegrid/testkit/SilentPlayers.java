package dev.ninegrid.testkit;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.world.FrameRate;
import java.net.InetAddress;

/** Players whose frames nobody decodes, for tests that measure the zone alone. */
public final class SilentPlayers {
    private SilentPlayers() {}

    public static void join(TestWorld world, int count) {
        var gate = new NoOpGateLink();
        for (int id = 1; id <= count; id++) {
            var identity = new Identity("Player " + id, 0, "", InetAddress.getLoopbackAddress(), false);
            world.simulation()
                    .send(new ZoneMessage.Join(
                            new ZoneMessage.ConnectionRef(gate, id), identity, Wire.Sync.getDefaultInstance(), 0));
        }
        world.advance(FrameRate.PERIOD);
    }
}
