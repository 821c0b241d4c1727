package dev.ninegrid.launcher.config;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives a command a flag for each setting, and reads them back. */
public final class ServerFlags {
    private ServerFlags() {}

    public static void addTo(CommandSpec command, List<Key> keys) {
        for (Key key : keys) {
            boolean isSwitch = key.form() instanceof Form.Switch;
            command.addOption(OptionSpec.builder(key.flag())
                    .type(isSwitch ? Boolean.class : String.class)
                    .negatable(isSwitch)
                    .paramLabel(key.form().label())
                    .description(key.help())
                    // It is there to be refused. As an unknown flag, it would be quoted with its value.
                    .hidden(key.form().variable().isPresent())
                    .build());
        }
    }

    /** Those that were given, as they were typed. */
    public static Map<Key, String> givenTo(CommandSpec command, List<Key> keys) {
        var given = new EnumMap<Key, String>(Key.class);
        for (Key key : keys) {
            Object value = command.findOption(key.flag()).getValue();
            if (value != null) {
                given.put(key, value.toString());
            }
        }
        return given;
    }
}
