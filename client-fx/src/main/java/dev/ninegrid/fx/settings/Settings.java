package dev.ninegrid.fx.settings;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.language.Language;
import java.util.List;
import java.util.stream.Stream;

/**
 * The player's last choices. Each text is as typed, and empty until it has been.
 *
 * @param recent the servers that answered, the latest first
 */
public record Settings(
        String name,
        String address,
        String lastMap,
        KeyBindings keys,
        List<ServerAddress> recent,
        Layout workbench,
        Language language) {
    private static final int MAX_RECENT = 8;

    public static final Settings NONE =
            new Settings("", "", "", KeyBindings.USUAL, List.of(), Layout.USUAL, Language.SYSTEM);

    public Settings {
        recent = recent.stream().distinct().limit(MAX_RECENT).toList();
    }

    public Settings withName(String newName) {
        return new Settings(newName, address, lastMap, keys, recent, workbench, language);
    }

    public Settings withAddress(String newAddress) {
        return new Settings(name, newAddress, lastMap, keys, recent, workbench, language);
    }

    public Settings withLastMap(String newMap) {
        return new Settings(name, address, newMap, keys, recent, workbench, language);
    }

    public Settings withKeys(KeyBindings newKeys) {
        return new Settings(name, address, lastMap, newKeys, recent, workbench, language);
    }

    public Settings withVisitTo(ServerAddress server) {
        return new Settings(
                name,
                address,
                lastMap,
                keys,
                Stream.concat(Stream.of(server), recent.stream()).toList(),
                workbench,
                language);
    }

    public Settings withWorkbench(Layout layout) {
        return new Settings(name, address, lastMap, keys, recent, layout, language);
    }

    public Settings withLanguage(Language chosen) {
        return new Settings(name, address, lastMap, keys, recent, workbench, chosen);
    }
}
