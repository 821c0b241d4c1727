package dev.ninegrid.fx;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import java.net.URL;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the windows need from the program around them.
 *
 * @param characters the sheet of walk cycles
 * @param settingsFile need not exist yet, nor its folder
 * @param options with which each window first connects
 * @param recordings the folder for those that are made in the workbench
 * @param record where to record the first visit, or null; later ones get a number
 */
public record Setup(
        Connector connector,
        LocalWorld localWorld,
        URL characters,
        URL icon,
        Path settingsFile,
        ClientOptions options,
        Path recordings,
        @Nullable Path record) {}
