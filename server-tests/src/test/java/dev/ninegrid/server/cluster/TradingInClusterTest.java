package dev.ninegrid.server.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.OpenShop;
import dev.ninegrid.client.OpenTrade;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.MarketGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TradingInClusterTest extends ClusterFixture {
    @BeforeEach
    void playMarket() {
        cluster.play(TwoMapGame.load(MarketGame.writeIn(folder, MarketGame.DATA), cluster.game, new MarketGame()));
    }

    @Test
    void openTradeShopAndStorageSurviveAZoneMigration() {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        ScenarioPlayer bo = ChatPlayer.guest(world, "Bo").player;
        ScenarioPlayer cy = ChatPlayer.guest(world, "Cy").player;
        ScenarioPlayer di = ChatPlayer.guest(world, "Di").player;
        await(cy.client.command("open", "smithy"));
        await(di.client.command("open", "storage"));
        await(di.client.trading().deposit(open(di, OpenContainer.class), "gem", 7));
        await(ada.client.trading().request("Bo"));
        world.runUntil(() -> !bo.heard(ClientEvent.TradeRequested.class).isEmpty());
        await(bo.client.trading().request("Ada"));
        await(bo.client.trading().offer(open(bo, OpenTrade.class), "gem", 4));
        await(bo.client.trading().confirm(open(bo, OpenTrade.class)));
        SimulatedCluster.SimulatedNode host = cluster.hostOf(ada);

        host.drain();
        world.runFor(Duration.ofSeconds(3));
        assertNotEquals(host, cluster.hostOf(ada));
        await(ada.client.trading().confirm(open(ada, OpenTrade.class)));
        await(cy.client.trading().buy(open(cy, OpenShop.class), "sword", 1));
        await(di.client.trading().withdraw(open(di, OpenContainer.class), "gem", 6));

        assertEquals(14, ada.view().items().get("gem"));
        assertEquals(1, cy.view().items().get("sword"));
        assertEquals(9, di.view().items().get("gem"));
        cross(di);
        await(di.client.command("open", "storage"));
        assertEquals(Map.of("gem", 1), open(di, OpenContainer.class).items());
    }

    @Test
    void guestCarriesItemsToAnotherZoneOnlyOnceTheirSourceIsSaved() {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        await(ada.client.command("open", "chest"));
        Scenario host = cluster.hostOf(ada).server;
        Queue<Runnable> unwritten = new ArrayDeque<>();
        host.saving = unwritten::add;
        await(ada.client.trading().withdrawAll(open(ada, OpenContainer.class)));

        ada.client.walkTo(Scenario.at(10, 5));
        world.runFor(Duration.ofSeconds(3));
        assertEquals("east", ada.view().map().name());

        host.saving = Runnable::run;
        unwritten.forEach(Runnable::run);
        world.runUntil(() -> ada.view().map().name().equals("west"));
        assertEquals(13, ada.view().items().get("gem"));
    }

    private static <T extends Interaction> T open(ScenarioPlayer player, Class<T> kind) {
        return kind.cast(player.client.interaction().orElseThrow());
    }
}
