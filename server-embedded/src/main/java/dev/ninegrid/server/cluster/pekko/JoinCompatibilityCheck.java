package dev.ninegrid.server.cluster.pekko;

import com.typesafe.config.Config;
import java.util.List;
import org.apache.pekko.cluster.ConfigValidation;
import org.apache.pekko.cluster.JoinConfigCompatChecker;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Refuses a node whose database or protocol version differs. Pekko instantiates it by the name in node.conf. */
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
