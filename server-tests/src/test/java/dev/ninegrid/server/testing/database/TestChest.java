package dev.ninegrid.server.testing.database;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.store.world.ClaimAttempt;
import dev.ninegrid.server.store.world.OutgoingMail;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.store.world.SavedUnit;
import dev.ninegrid.server.store.world.WorldCommit;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One zone with a chest, and Ada, as a server holds them. Coins move between the two. */
public record TestChest(Database database, long ada, long fencingToken, ZoneClaim zone) {
    public static final int COINS = 1_000_000;
    public static final ZoneAddress ADDRESS = new ZoneAddress("game", "town", "", 1, List.of());

    /** Creates what is not there yet. */
    public static TestChest claim(Database database) throws StoreException {
        database.servers().register(TestSaves.SERVER);
        var unused = database.accounts().create("Ada", null, null);
        long ada = database.accounts().find("Ada").orElseThrow().id();
        return new TestChest(
                database, ada, TestSaves.claim(database, ada).orElseThrow().fencingToken(), claim(database, ADDRESS));
    }

    public static ZoneClaim claim(Database database, ZoneAddress address) throws StoreException {
        return ((ClaimAttempt.Granted<ZoneClaim>) database.zones().claim(address, TestSaves.SERVER, Set.of())).claim();
    }

    public static SavedUnit chestWith(int coins) {
        return new SavedUnit(7, "chest", "宝箱", new Position(1_500, -2_000), 3, Map.of("item.coin", "" + coins));
    }

    /** Ada has that many of the coins, and has been sent a message with that number. */
    public WorldCommit looted(int coins) {
        var player = new SavedPlayer("town", new Position(0, 0), 0, Map.of("game.item.coin", "" + coins));
        return new WorldCommit(
                List.of(new PlayerSave(ada, fencingToken, player, true, false, null)),
                List.of(new ZoneSave(
                        zone.id(),
                        zone.fencingToken(),
                        Map.of("attribute.looted", "i" + coins),
                        List.of(chestWith(COINS - coins)),
                        Set.of(),
                        Set.of(),
                        ZoneSave.AfterSave.RUNS_ON)),
                List.of(new OutgoingMail(coins, "game", "Ada", "" + coins, null)));
    }

    public void loot(int coins) throws StoreException {
        assertEquals(
                Set.of(),
                database.commits()
                        .write(List.of(looted(coins)), TestSaves.SERVER, TestSaves.OUTBOX)
                        .refused());
    }

    public static int coinsOfAda(Database database) throws StoreException {
        return Integer.parseInt(database.saves().valuesOf("game.item.coin").get("Ada"));
    }
}
