/**
 * Reads a server's settings from its config file, its flags and the environment.
 *
 * <p>Internal, but the config keys are a stable interface. It runs on the main thread.
 */
@NullMarked
package dev.ninegrid.launcher.config;

import org.jspecify.annotations.NullMarked;
