package dev.ninegrid.launcher.config;

/** Checks for the libraries that only a cluster needs, which packages for players leave out. */
public final class ClusterLibraries {
    private ClusterLibraries() {}

    public static void require() throws ConfigException {
        if (ClusterLibraries.class.getResource("/org/apache/pekko/actor/ActorSystem.class") == null) {
            throw new ConfigException("This package cannot run a cluster, as it leaves out the libraries for one."
                    + " Use the server archive, or run a single server: 'ninegrid server' without roles, seeds,"
                    + " cluster_bind, cluster_port and cluster_key.");
        }
    }
}
