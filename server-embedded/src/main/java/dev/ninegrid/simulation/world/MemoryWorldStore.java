package dev.ninegrid.simulation.world;

import dev.ninegrid.game.GameData;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.ReturnedMail;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.store.world.SavedUnit;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.state.SavedLocations;
import dev.ninegrid.simulation.audit.SavedItems;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A world store in memory, which keeps players, zones and mail for the length of one simulated world. */
final class MemoryWorldStore implements WorldStore {
    private final List<String> names = new ArrayList<>();
    private final Map<Long, SavedPlayer> players = new HashMap<>();
    private final Map<ZoneAddress, StoredZone> zones = new HashMap<>();
    private final Map<Long, List<AddressedMail>> mail = new HashMap<>();
    private long lastClaim;

    private static final class StoredZone {
        final long id;
        final NavigableMap<Integer, SavedUnit> units = new TreeMap<>();
        final Map<Long, ReturnedMail> returned = new LinkedHashMap<>();

        @Nullable
        Map<String, String> data;

        StoredZone(long id) {
            this.id = id;
        }
    }

    long accountOf(String name) {
        if (find(name) == 0) {
            names.add(name);
        }
        return find(name);
    }

    /** The account with that name; 0 if there is none. */
    private long find(String name) {
        return names.stream().map(UntrustedText::nameKey).toList().indexOf(UntrustedText.nameKey(name)) + 1L;
    }

    void move(long account, String game, String map, Position position) {
        SavedPlayer before = players.get(account);
        SavedData data = SavedData.ofPlayer(game, before == null ? Map.of() : before.data());
        SavedLocations.write(data, PlayerLocation.on(map, position, Facing.SOUTH), null);
        players.put(account, new SavedPlayer(map, position, Facing.SOUTH, data.toMap()));
    }

    /** The items in the rows, under the names that the game has for them now. */
    SavedItems savedItems(GameData game) {
        SavedItems items = SavedItems.none();
        players.forEach((account, row) -> items.players()
                .put(
                        UntrustedText.nameKey(names.get(account.intValue() - 1)),
                        itemsIn(SavedData.ofPlayer(game.id(), row.data()), game)));
        for (StoredZone zone : zones.values()) {
            var units = new TreeMap<Integer, Map<String, Integer>>();
            zone.units.forEach((id, row) -> units.put(id, itemsIn(SavedData.of(row.data()), game)));
            items.units().put(zone.id, units);
        }
        return items;
    }

    private static Map<String, Integer> itemsIn(SavedData row, GameData game) {
        var items = new TreeMap<String, Integer>();
        Stream.of(row.get(SavedData.ITEMS), row.get(SavedData.STORED_ITEMS))
                .forEach(section -> section.forEach((item, count) ->
                        items.merge(game.renamed().items().getOrDefault(item, item), count, Integer::sum)));
        return items;
    }

    @Override
    public CompletableFuture<Optional<PlayerClaim>> claim(long account) {
        return CompletableFuture.completedFuture(Optional.of(new PlayerClaim(++lastClaim, players.get(account))));
    }

    @Override
    public CompletableFuture<ZoneClaim> claim(ZoneAddress address) {
        ZoneAddress own = onMap(address, address.map());
        for (String former : address.formerMaps()) {
            StoredZone now = zones.get(own);
            if ((now == null || now.data == null) && zones.containsKey(onMap(address, former))) {
                zones.put(own, zones.remove(onMap(address, former)));
            }
        }
        // Ids are far apart, since a zone identifies its copy by the sum of its id and its fencing token.
        StoredZone zone = zones.computeIfAbsent(own, first -> new StoredZone(++lastClaim << 32));
        return CompletableFuture.completedFuture(new ZoneClaim(
                zone.id,
                ++lastClaim,
                zone.data,
                List.copyOf(zone.units.values()),
                zone.units.isEmpty() ? 0 : zone.units.lastKey(),
                List.copyOf(zone.returned.values())));
    }

    private static ZoneAddress onMap(ZoneAddress address, String map) {
        return new ZoneAddress(address.game(), map, address.key(), address.instance(), List.of());
    }

    @Override
    public void commit(ChangeSet changes, CommitListener listener) {
        changes.players().forEach(save -> players.put(save.accountId(), save.player()));
        Optional.ofNullable(changes.zone()).ifPresent(this::write);
        for (AddressedMail message : changes.messages()) {
            long account = find(message.recipient());
            if (account != 0) {
                mail.computeIfAbsent(account, first -> new ArrayList<>()).add(message);
            } else {
                keepForSender(changes.zone(), message);
            }
            listener.sent(message, account != 0);
        }
    }

    private void keepForSender(@Nullable ZoneSave sender, AddressedMail message) {
        for (StoredZone zone : zones.values()) {
            ReturnedMail returned = sender != null && zone.id == sender.zoneId() ? message.returnedTo(zone.id) : null;
            if (returned != null) {
                zone.returned.put(returned.id(), returned);
            }
        }
    }

    private void write(ZoneSave save) {
        for (StoredZone zone : zones.values()) {
            if (zone.id == save.zoneId()) {
                zone.data = save.data() == null ? zone.data : save.data();
                save.removedUnits().forEach(zone.units::remove);
                save.settledMessages().forEach(zone.returned::remove);
                save.units().forEach(unit -> zone.units.put(unit.id(), unit));
            }
        }
        zones.values().removeIf(zone -> zone.id == save.zoneId() && save.then() == ZoneSave.AfterSave.IS_DELETED);
    }

    @Override
    public CompletableFuture<List<MailTable.WaitingMessage>> readMail(long account, String game, long after, int most) {
        List<AddressedMail> all = mail.getOrDefault(account, List.of());
        return CompletableFuture.completedFuture(IntStream.range((int) after, all.size())
                .filter(index -> all.get(index).game().equals(game))
                .limit(most)
                .mapToObj(index -> new MailTable.WaitingMessage(
                        index + 1L, all.get(index).mail().encode()))
                .toList());
    }

    @Override
    public CompletableFuture<ServerTable.ServerRequests> poll(String game) {
        return CompletableFuture.completedFuture(ServerTable.ServerRequests.NONE);
    }

    @Override
    public CompletableFuture<Map<String, String>> valuesOf(String key) {
        var values = new HashMap<String, String>();
        players.forEach((account, player) -> Optional.ofNullable(player.data().get(key))
                .ifPresent(value -> values.put(names.get(account.intValue() - 1), value)));
        return CompletableFuture.completedFuture(values);
    }
}
