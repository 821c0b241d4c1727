package dev.ninegrid.server.directory;

import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.social.InventoryLookup;
import dev.ninegrid.server.social.SocialService;
import dev.ninegrid.server.social.SocialStore;
import io.netty.channel.EventLoop;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Builds and connects the player directory and the social service. A world has one of each, on any number of nodes. */
public final class WorldServices {
    private final PlayerDirectory directory;
    private final SocialService social;

    /**
     * What the two services depend on.
     *
     * @param loop the control thread
     * @param seed the random seed for a game that sets none
     * @param inventories null for the items that the zones hold
     */
    public record WorldParts(
            EventLoop loop,
            WorldStore worldStore,
            SocialStore socialStore,
            long seed,
            @Nullable InventoryLookup inventories) {}

    public WorldServices(WorldParts parts, ZoneOpener opener, GameVersion gameVersion) {
        EventLoop loop = parts.loop();
        social = new SocialService(
                loop,
                parts.socialStore(),
                Objects.requireNonNullElse(
                        parts.inventories(), name -> directory().itemsOf(name)),
                name -> directory().confirmHiding(name),
                name -> directory().partyChanged(name));
        directory = new PlayerDirectory(
                new DirectoryDependencies(
                        loop,
                        (delay, task) -> {
                            var unused = loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
                        },
                        opener,
                        parts.worldStore(),
                        parts.seed(),
                        player -> social.partyOf(player, PartyLookup.PartyInfo::new),
                        social),
                gameVersion);
    }

    public PlayerDirectory directory() {
        return directory;
    }

    public SocialService social() {
        return social;
    }
}
