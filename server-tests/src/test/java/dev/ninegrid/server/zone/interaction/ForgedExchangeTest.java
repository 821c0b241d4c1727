package dev.ninegrid.server.zone.interaction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Unit;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.testing.MarketGame;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clients that replay, forge and race their requests gain nothing. */
class ForgedExchangeTest {
    private static final List<String> NAMES = List.of("Ada", "Bo", "Cy");

    private Scenario world;
    private List<RawClient> clients;
    private RawClient ada;
    private RawClient bo;
    private final Map<RawClient, Wire.Interaction> views = new HashMap<>();
    private final Set<Integer> grantedRequests = new HashSet<>();
    private int lastRequest;
    private int tradesCompleted;

    @BeforeEach
    void join(@TempDir Path folder) {
        world = Scenario.playing(MarketGame.loadIn(folder), Scenario.newDatabase());
        clients = NAMES.stream().map(name -> new RawClient(world)).toList();
        for (int index = 0; index < NAMES.size(); index++) {
            clients.get(index).joinAs(NAMES.get(index));
        }
        world.runUntil(() -> world.zone.api().players().size() == NAMES.size());
        ada = clients.get(0);
        bo = clients.get(1);
    }

    @Test
    void ordersWithAnotherPriceCountOrSerialAreRefused() {
        assertTrue(granted(ada, opening("smithy")));
        assertTrue(granted(bo, opening("storage")));
        Wire.ShopOrder fair = order("sword", 1, 40);

        for (Wire.ShopOrder forged : List.of(
                order("sword", 1, 39),
                order("sword", 0, 40),
                order("sword", -1, 40),
                order("sword", Integer.MIN_VALUE, 40),
                order("sword", 107_374_183, 40),
                order("coin", 1, 0),
                fair.toBuilder().setCurrency("gold").build())) {
            assertFalse(granted(ada, about(ada, request -> request.setBuy(forged))), forged.toString());
            assertFalse(granted(ada, about(ada, request -> request.setSell(forged))), forged.toString());
        }
        assertFalse(granted(ada, about(ada, request -> request.setSell(order("gem", 1, 500)))));
        Wire.Act.Builder purchase = about(ada, request -> request.setBuy(fair));
        assertFalse(granted(bo, purchase));
        assertTrue(granted(ada, opening("smithy")));
        assertFalse(granted(ada, purchase));

        assertEquals(Map.of("coin", 100, "gem", 10, "badge", 1), playerOf(ada).items());
        assertTrue(granted(ada, about(ada, request -> request.setBuy(fair))));
    }

    @Test
    void racingForAChestEmptiesItOnce() {
        clients.forEach(client -> assertTrue(granted(client, opening("chest"))));

        for (int round = 0; round < 3; round++) {
            clients.forEach(client -> send(client, about(client, request -> request.setWithdraw(amount("gem", 3)))));
        }
        world.runFor(Duration.ofMillis(200));

        assertEquals(
                List.of(10, 10, 13),
                clients.stream()
                        .map(client -> playerOf(client).count("gem"))
                        .sorted()
                        .toList());
    }

    @Test
    void confirmationCountsOnceAndOnlyForItsOwnPlayerAndTrade() {
        openTradeInWhichAdaOffersAGem();
        Wire.Act.Builder adasConfirmation = confirmation(ada);
        Wire.Act.Builder bosConfirmation = confirmation(bo);

        assertTrue(granted(bo, bosConfirmation));
        assertTrue(granted(bo, bosConfirmation));
        assertFalse(granted(bo, adasConfirmation));
        assertEquals(10, playerOf(bo).count("gem"));
        assertTrue(granted(ada, adasConfirmation));
        assertFalse(granted(bo, bosConfirmation));
        openTradeInWhichAdaOffersAGem();
        assertFalse(granted(ada, adasConfirmation));
        assertFalse(granted(bo, bosConfirmation));

        assertEquals(11, playerOf(bo).count("gem"));
    }

    /** The shop trades gems at 5 coins both ways and sells swords at 40, so the total worth must never change. */
    @Test
    void randomRequestsConserveEveryItem() {
        var random = new SplittableRandom(22);
        var sent = new ArrayList<Wire.Act.Builder>();
        long worth = totalWorth();
        var done = new HashMap<Integer, Wire.InteractionRequest.KindCase>();
        for (int step = 0; step < 1_500; step++) {
            for (RawClient client : clients) {
                Wire.Act.Builder act = !sent.isEmpty() && random.nextInt(5) == 0
                        ? sent.get(Math.max(0, sent.size() - 1 - random.nextInt(20)))
                        : randomAct(client, random);
                sent.add(act);
                done.put(send(client, act), act.getInteraction().getKindCase());
            }
            world.runFor(Duration.ofMillis(120));
            assertEquals(worth, totalWorth(), "after step " + step);
            clients.forEach(client -> assertEquals(1, held(playerOf(client), "badge")));
            clients.forEach(this::collect);
        }

        done.keySet().retainAll(grantedRequests);
        assertEquals(8, Set.copyOf(done.values()).size(), "kinds that succeeded: " + Set.copyOf(done.values()));
        assertTrue(tradesCompleted >= 5, tradesCompleted + " trades");
    }

    private Wire.Act.Builder randomAct(RawClient client, SplittableRandom random) {
        String item =
                List.of("coin", "gem", "gem", "sword", "badge", "gold", "").get(random.nextInt(7));
        int count = random.nextInt(8) == 0 ? random.nextInt() : random.nextInt(4);
        boolean heads = random.nextBoolean();
        Wire.Interaction open = viewOf(client);
        if (open.hasTrade() && random.nextInt(60) > 0) {
            return random.nextInt(open.getTrade().getRevision() == 0 ? 1 : 25) > 0
                    ? confirmation(client)
                    : about(client, request -> request.setOffer(amount(item, count)));
        }
        if (random.nextInt(open.getSerial() == 0 ? 1 : 6) == 0) {
            return heads
                    ? opening(List.of("smithy", "chest", "storage").get(random.nextInt(3)))
                    : Wire.Act.newBuilder().setTradeWith(NAMES.get(random.nextInt(NAMES.size())));
        }
        Wire.ShopOrder order = order(item, count, List.of(5, 5, 40, 0).get(random.nextInt(4)));
        Wire.ItemAmount amount = amount(item, count);
        return about(client, request -> switch (random.nextInt(3)) {
            case 0 -> heads ? request.setBuy(order) : request.setSell(order);
            case 1 -> heads ? request.setDeposit(amount) : request.setWithdraw(amount);
            default -> request.setWithdrawAll(true);
        });
    }

    /** Gold buys nothing here, so it is counted apart, in the upper digits. */
    private long totalWorth() {
        return world.zone.api().units().stream()
                .mapToLong(unit -> held(unit, "coin")
                        + 5 * held(unit, "gem")
                        + 40 * held(unit, "sword")
                        + (unit instanceof Player ? 1_000_000L * unit.get(MarketGame.GOLD) : 0))
                .sum();
    }

    private static long held(Unit unit, String item) {
        return (long) unit.count(item)
                + (unit instanceof Player player ? player.storedItems().getOrDefault(item, 0) : 0);
    }

    private void openTradeInWhichAdaOffersAGem() {
        assertTrue(granted(ada, Wire.Act.newBuilder().setTradeWith("Bo")));
        assertTrue(granted(bo, Wire.Act.newBuilder().setTradeWith("Ada")));
        assertTrue(granted(ada, about(ada, request -> request.setOffer(amount("gem", 1)))));
        world.runFor(Duration.ofSeconds(3));
    }

    private Player playerOf(RawClient client) {
        return world.zone.api().players().stream()
                .filter(player -> player.name().equals(NAMES.get(clients.indexOf(client))))
                .findAny()
                .orElseThrow();
    }

    private static Wire.Act.Builder opening(String what) {
        return Wire.Act.newBuilder().setName("open").setArguments(what);
    }

    private Wire.Act.Builder confirmation(RawClient client) {
        return about(
                client,
                request -> request.setConfirmTrade(viewOf(client).getTrade().getRevision()));
    }

    private Wire.Act.Builder about(RawClient client, UnaryOperator<Wire.InteractionRequest.Builder> kind) {
        return Wire.Act.newBuilder()
                .setInteraction(kind.apply(Wire.InteractionRequest.newBuilder()
                        .setSerial(viewOf(client).getSerial())));
    }

    private static Wire.ShopOrder order(String item, int count, int price) {
        return Wire.ShopOrder.newBuilder()
                .setItem(item)
                .setCount(count)
                .setPrice(price)
                .setCurrency("coin")
                .build();
    }

    private static Wire.ItemAmount amount(String item, int amount) {
        return Wire.ItemAmount.newBuilder().setItem(item).setAmount(amount).build();
    }

    private int send(RawClient client, Wire.Act.Builder act) {
        client.send(Wire.ClientMessage.newBuilder().setAct(act.setRequest(++lastRequest)));
        return lastRequest;
    }

    private boolean granted(RawClient client, Wire.Act.Builder act) {
        int request = send(client, act);
        client.await(message -> message.getAnswer().getRequest() == request);
        world.runFor(Duration.ofMillis(100));
        collect(client);
        return grantedRequests.contains(request);
    }

    private Wire.Interaction viewOf(RawClient client) {
        collect(client);
        return views.getOrDefault(client, Wire.Interaction.getDefaultInstance());
    }

    /** Reads and drops what a client has received. */
    private void collect(RawClient client) {
        for (Wire.ServerMessage message : client.received()) {
            if (message.hasInteraction()) {
                views.put(client, message.getInteraction());
            } else if (message.hasAnswer() && message.getAnswer().getCode() == Wire.Answer.Code.OK) {
                grantedRequests.add(message.getAnswer().getRequest());
            } else if (message.getNotice().getText().startsWith("You have traded")) {
                tradesCompleted++;
            }
        }
        client.cable.clientEnd.inboundMessages().clear();
    }
}
