/**
 * Reads how a server is to run from its config file, its flags and the environment.
 *
 * <p>Internal, but the keys are promised to stay. It runs on the command's thread.
 */
@NullMarked
package dev.ninegrid.launcher.config;

import org.jspecify.annotations.NullMarked;
