package dev.ninegrid.server.cluster.pekko;

import com.typesafe.config.Config;
import java.util.List;
import org.apache.pekko.cluster.ConfigValidation;
import org.apache.pekko.cluster.JoinConfigCompatChecker;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Keeps a node out whose database or protocol is not the cluster's. Pekko makes it by its name. */
public final class JoinCompatibilityCheck extends JoinConfigCompatChecker {
    static final String DATABASE = "ninegrid.database";
    static final String PROTOCOL = "ninegrid.protocol";

    @Override
    public Seq<String> requiredKeys() {
        return CollectionConverters.asScala(List.of(DATABASE, PROTOCOL)).toSeq();
    }

    @Override
    public ConfigValidation check(Config theirs, Config ours) {
        return JoinConfigCompatChecker.fullMatch(requiredKeys(), theirs, ours);
    }
}
