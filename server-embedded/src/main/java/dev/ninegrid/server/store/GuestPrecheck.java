package dev.ninegrid.server.store;

import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.server.store.account.AccountTable;
import dev.ninegrid.server.store.admin.BanTable;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.store.sql.JdbcQuery;
import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Clears most guests with one query, where the full checks of accounts and bans take five. After a restart, thousands
 * log in at once.
 */
public final class GuestPrecheck {
    private static final String ANY_RELATED_ROW = """
            SELECT 1 FROM accounts WHERE name_key = ?
            UNION ALL SELECT 1 FROM bans WHERE target_key IN (?, ?)
            UNION ALL SELECT 1 FROM bans WHERE address = ?
            UNION ALL SELECT 1 FROM skeletons WHERE kind IN ('account', 'ban') AND skeleton IN (""";

    private final SqlRunner sql;
    private final AccountTable accounts;
    private final BanTable bans;

    GuestPrecheck(SqlRunner sql, AccountTable accounts, BanTable bans) {
        this.sql = sql;
        this.accounts = accounts;
        this.bans = bans;
    }

    /**
     * True if no account or ban has this name, one that looks like it, or this address. False only means that the full
     * checks must decide: the ban may have ended, for example.
     */
    public boolean clears(String name, InetAddress address) throws StoreException {
        // These include the strict skeletons, by which accounts are indexed.
        Set<String> skeletons = ConfusableNames.looseSkeletons(name);
        if (skeletons.isEmpty()) {
            return false;
        }
        accounts.completeSkeletons();
        bans.completeSkeletons();
        String addressKey = ModerationTarget.address(address).key();
        var arguments = new ArrayList<>(
                List.of(UntrustedText.nameKey(name), ModerationTarget.name(name).key(), addressKey, addressKey));
        arguments.addAll(skeletons);
        String query = ANY_RELATED_ROW + String.join(", ", Collections.nCopies(skeletons.size(), "?")) + ")";
        return sql.read(handle -> JdbcQuery.firstRow(handle, query, arguments, row -> true))
                .isEmpty();
    }
}
