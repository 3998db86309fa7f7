## Labels inside figures. They have one line, and must fit a phone: the scene tests say when one does not.

figure-some-keys = { $shown } / { $all } 个 key

## ttl

figure-main = 主字典
figure-keys = key
figure-keys-of = db { $db } 的 key
figure-expires = 过期字典
figure-ends = { $time } 到期
figure-deadline-set = 新的过期时间
figure-deadline-kept = 值变了，过期时间不变
figure-deadline-dropped = 过期时间没了，永不过期

## lazy

figure-now = 现在
figure-deadline = 到期
figure-lingering = 斜纹：已过期，还占着内存
figure-found-dead = { $freed ->
    [yes] 过期了：删除
   *[no] 过期了！
}

## sweep

figure-volatile = { $keys } 个带 TTL
figure-unfound = { $keys } 个已过期，还占着内存
figure-sampling = 第 { $round } 轮：{ $random ->
    [yes] 随机采样
   *[no] 从游标处采样
}
figure-threshold = 规则：过期的超过 { $limit } 就再来一轮
figure-tally = { $sampled } 个里有 { $expired } 个过期
figure-again = { $found }：再来一轮
figure-enough = { $found }：停
figure-nothing-left = 查完了
figure-out-of-time = { $budget } 用完了

## gate

figure-limit = { $over ->
    [yes] 超出 { $excess }
   *[no] maxmemory
}
figure-no-victim = { $policy }：无可淘汰
figure-evicts = { $policy } 淘汰 { $keys } 个
figure-evicts-key = { $policy } 淘汰 { $key }
figure-let-in = 执行前没超限，放行
figure-checked-first = 每条命令执行前，先检查内存

## policies

figure-safe = 浅色：不淘汰
figure-goes-first = 先淘汰 →
figure-first-lru = 空闲最久的
figure-first-lfu = 用得最少的
figure-first-ttl = 最快到期的
figure-first-random = 随便哪个
figure-first-none = 一个都不淘汰

## lru

figure-by-age = { $last ->
    [yes] 空闲最久：{ $idle }
   *[no] 空闲 { $idle }
}
figure-by-counter = { $last ->
    [yes] 计数器最低：{ $counter }
   *[no] 计数器 { $counter }
}
figure-by-deadline = { $last ->
    [yes] 最快到期：{ $left }
   *[no] 还剩 { $left }
}
figure-sees-only = 只采样 { $count } 个
figure-must-evict = 内存满了，得淘汰一个 key
figure-pooled = ● 以前抽到，还在池里
figure-victim = { $rank ->
    [0] 淘汰 { $key }
   *[other] 淘汰 { $key }，它排第 { $rank }
}
figure-exact = 精确 { $policy } 会选这个

## pool

figure-pool-lru = 淘汰池：空闲秒数
figure-pool-lfu = 淘汰池：计数器
figure-pool-ttl = 淘汰池：剩余秒数
figure-pool-end = 下一个淘汰 →
figure-pool-dashed = 虚线：key 已删除，池里还留着
figure-sample-lru = 样本，按空闲秒数
figure-sample-lfu = 样本：计数器越低，柱子越高
figure-sample-ttl = 样本：剩的秒数越少，柱子越高
figure-slides-in = { $full ->
    [yes] { $key } 进池，最矮的出池
   *[no] { $key } 按顺序插进池里
}
figure-turned-away = { $key } 进不去：池里没有比它矮的
figure-pool-victim = { $key } 最高，被淘汰
figure-pool-ghost = 这个 key 已经不在了

## bits

figure-bits = { $key } 的 24 位
figure-clock = 服务器时钟：第 { $seconds } 秒
figure-stamp = { $key } 上次访问：第 { $seconds } 秒
figure-idle = 两者之差：空闲 { $idle }
figure-copied = 记下时钟：空闲时间归零
figure-minute = 上次访问的分钟数
figure-counter = 计数器 { $counter }
figure-decay = 空闲 { $minutes } 分钟：减 { $lost }
figure-decay-due = 空闲过：下次访问先减 { $lost }
figure-odds = { $odds ->
    [1] 每次访问都加一
   *[other] 加一的概率：1/{ $odds }
}
figure-roll = { $won ->
    [yes] 掷中了：+1
   *[no] 没掷中：+0
}
figure-uses = 访问 { $uses } 次（对数轴）
figure-here = { $uses ->
    [0] 新 key 从 5 开始
   *[other] 涨到 { $counter } 大约要 { $uses } 次
}

## budget and threads

figure-thread = 唯一的主线程，最近 { $span }
figure-slow = 定期删除：{ $took }（预算 { $budget }）
figure-backlog = 还有 { $keys } 个要删
figure-fast = 细线：FAST 模式，每次最多 { $budget }
figure-waits = { $waited ->
    [yes] 柱子是请求的等待时间，最多 { $longest }
   *[no] 请求都不用等
}
figure-main-thread = 主线程：处理请求
figure-background = 后台线程
figure-freeing = 释放：{ $takes }

## Servers and files

figure-primary = 主节点
figure-replica = 从节点
figure-old-primary = 原主节点
figure-promoted = 新主节点
figure-node = 节点 { $node }
figure-memory = 内存
figure-and-more = +{ $keys }
figure-rdb = RDB 文件
figure-aof = AOF 文件
figure-down = 已停机
figure-stopped = Redis 停机，内存里的数据没了
figure-loading = Redis 重新启动，从文件加载
figure-holds-too-much = { $keys } 个，已超限
figure-holds = { $stale ->
    [0] { $keys } 个 key
   *[other] { $keys } 个 key，{ $stale } 个过期
}
figure-saved = { $keys } 个，存于 { $time }
figure-logged = { $keys } 个 key + { $writes } 条写命令
figure-stream = { $writes ->
    [0] 写命令要 { $lag } 才到
   *[other] { $writes } 条在路上，要 { $lag }
}
figure-fullness = { $evicted ->
    [0] 用了 { $percent }%
   *[other] 淘汰了 { $evicted } 个
}

## fork

figure-host = 机器内存 { $total }，还剩 { $free }
figure-redis = Redis：{ $used }
figure-copies = 副本：{ $copied }
figure-shared-pages = Redis 和子进程共享这些页
figure-written = 子进程保存中：深色已完成
figure-changed = 被改写，所以复制
figure-killed = 内存耗尽，Redis 被杀掉

## feed

figure-heard = 订阅者收到的事件：{ $count } 条
figure-late = 晚了 { $late }
figure-cursor = 定期删除扫到这里 →

## Keys in order, and the linked list

figure-order-buckets = 主字典：{ $buckets } 个桶
figure-order-age = 刚用过的在前，空闲最久的在后
figure-order-frequency = 用得最多的在前，最少的在后
figure-order-deadline = 没有 TTL 的在前，最快到期的在后
figure-used = 用过 { $uses } 次
figure-shared = 共享整数
figure-no-ttl = 没有 TTL
figure-unseen-order = 这个顺序 Redis 看不见
figure-list = 教科书的链表，刚用过的在前
figure-list-moved = 每次读都要把 key 挪到表头
figure-list-cost = 链表：两个指针，每个 key 多占 { $bits } 位
figure-bits-cost = Redis：没有链表，只用对象头里空着的 { $bits } 位

## Legends and totals

figure-family = { $prefix }…
figure-expired = 已过期
figure-just-gone = 刚删除
figure-timed = 带 TTL
figure-in-use = 已用：{ $used }
figure-evicted-so-far = 累计淘汰：{ $keys }
figure-refused-so-far = 累计拒绝：{ $commands }
figure-next-sample = 每秒 { $hz } 次，每轮在这里查约 { $keys } 个
figure-sweep-off = 定期删除已关闭
figure-pool-outdated = { $asking ->
    [yes] ● { $key } 之后又被访问过
   *[no] ● { $key } 被访问过，分数却没变
}
figure-time-now = 现在 { $time }
figure-until = { $key } { $time } 到期
figure-slots = { $slots } 个槽里的数据，各归一个节点
figure-slot = key 对应槽 { $slot }

## The figures' names

picture-ttl = 两个字典
picture-lazy = 存活时间
picture-sweep = 定期删除
picture-budget = 主线程的时间
picture-gate = 内存水箱
picture-policies = 各种淘汰策略
picture-lru = 按策略排队
picture-list = 教科书的链表
picture-pool = 淘汰池
picture-bits = 24 位
picture-misread = 24 位的另一种读法
picture-buckets = 按桶排列
picture-age = 按空闲时间排列
picture-frequency = 按访问频率排列
picture-deadline = 按过期时间排列
picture-threads = 由谁释放
picture-feed = 订阅者收到的事件
picture-replica = 主节点和从节点
picture-restart = 内存和文件
picture-fork = 机器的内存
picture-cluster = 集群

## 应用与数据库

picture-app = 应用与数据库
figure-app = 应用
figure-cache = Redis{ $limited ->
    [yes] { " " }· { $policy }
   *[no] { "" }
}
figure-database = 数据库
figure-requests = 请求
figure-lane-hits = 命中
figure-misses = 未命中
figure-refills = 写回
figure-queue = { $count } 个在排队
figure-sleepers = { $count } 个在等锁
figure-at-once = 同时查 { $count } 次
figure-hits = 命中率
figure-load = 数据库负载
figure-queries = 查库次数
figure-query-rate = 每秒查库
figure-capacity = 每次查询 { $latency }{ $connections ->
    [0] { "" }
   *[other] ，最多同时 { $connections } 个
}
figure-slowest = 最慢
figure-percent = { $percent }%
figure-instant = < 1 ms
figure-reading = { $title } { $value }

## Redis 8 and Valkey, fields, stalled clients and slabs

figure-first-lrm = 最久没写
figure-hash-order = { $scanned ->
    [yes] hash 没有顺序，Valkey 只能逐个查看
   *[no] hash 按最早的过期时间排队
}
figure-stale-fields = 斜纹：已过期，仍占内存
figure-fields-freed = 已删字段：{ $fields }
figure-field-expired = 已过期
figure-field-left = { $left }
figure-field-permanent = 无 TTL
figure-more-fields = +{ $fields }
figure-room = { $limited ->
    [yes] { $over ->
        [yes] 已超出留给数据的 { $room }
       *[no] maxmemory 给数据留了 { $room }
    }
   *[no] 没有设 maxmemory
}
figure-keys-take = { $keys ->
    [0] 没有 key
   *[other] { $keys } 个 key：{ $bytes }
}
figure-replies-take = 积压的回复：{ $bytes }
figure-client = { $closed ->
    [yes] 已断开
   *[no] 不读回复
}
figure-slabs = 模型：{ $slabs } 个 slab，每格 { $size }
figure-redis-counts = used_memory：{ $used }
figure-system-sees = 系统看到 { $resident }，碎片率 { $ratio }
figure-holes = slab 里的空洞：{ $holes }
figure-program = 灰色：程序本身
figure-record = { $version }：{ $bytes } 字节，分配 { $pieces } 次
figure-part-entry = 节点
figure-part-object = 对象
figure-part-name = 名字
figure-part-deadline = TTL
figure-part-value = 值
figure-header = { $version } 对象头的前 64 位
picture-record = 一个 key 由什么组成
picture-fields = 带 TTL 的字段
picture-buffers = 回复挤占 key 的空间
picture-slabs = 分配器的 slab
figure-lapped = 到表尾了：停
figure-order-places = 主字典：{ $buckets } 个桶，每桶 7 格
figure-link = 子桶 ↓
figure-order-rehash = 主字典正在 rehash：{ $old } 个桶 → { $new } 个
figure-given-back = 虚线：已空，还给了系统
figure-all-parts = 合在一起
