package dev.ninegrid.launcher.config;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Adds a flag for each config key to a command, and reads the given values. */
public final class ConfigFlags {
    private ConfigFlags() {}

    public static void addTo(CommandSpec command, List<ConfigKey> keys) {
        for (ConfigKey key : keys) {
            boolean isSwitch = key.format() instanceof ValueFormat.BooleanFormat;
            command.addOption(OptionSpec.builder(key.flag())
                    .type(isSwitch ? Boolean.class : String.class)
                    .negatable(isSwitch)
                    .paramLabel(key.format().label())
                    .description(key.help())
                    // A secret's flag exists only to be refused. picocli would echo an unknown flag with its value.
                    .hidden(key.format().variable().isPresent())
                    .build());
        }
    }

    /** The flags that were given, with their values as typed. */
    public static Map<ConfigKey, String> givenTo(CommandSpec command, List<ConfigKey> keys) {
        var given = new EnumMap<ConfigKey, String>(ConfigKey.class);
        for (ConfigKey key : keys) {
            Object value = command.findOption(key.flag()).getValue();
            if (value != null) {
                given.put(key, value.toString());
            }
        }
        return given;
    }
}
