## 首页动图里的商店

shop-sale = 秒杀
shop-night = 凌晨三点
shop-hot-key = 热 key 过期
shop-sale-cure = 解决：换成 LFU
shop-night-cure = 解决：加随机抖动
shop-hot-key-cure = 解决：加互斥锁
shop-calm = Redis 挡住了 <alive>{ $percent }% 的读请求</>，数据库很清闲。来，给它找点麻烦。
shop-coming = { $incident ->
    [sale] 秒杀开始。每个访客都留下一个再也没人读的 key。
    [night] 昨晚的任务给所有爆款设了<stale>同一个过期时间</>。
   *[hot-key] 所有人都在读同一个 key，而它<stale>马上要过期</>。
}
shop-harm = { $incident ->
    [sale] 访客把<alive>爆款</>挤出了缓存。
    [night] 爆款<stale>同时过期</>，这就是缓存雪崩。
   *[hot-key] 热 key <stale>一过期</>，缓存就被击穿了。
}数据库前排了 <refused>{ $queue }</> 个请求，最慢的等了 <refused>{ $wait }</>。
shop-curing = { $incident ->
    [sale] 现在淘汰<look>用得最少</>的 key。等队排完，同样的人潮再来一次……
    [night] 还是那个任务，这次每个 TTL 都<look>加了随机值</>……
   *[hot-key] 还是那个 key，这次要先<look>抢到锁</>才能查库……
}
shop-cured = { $incident ->
    [sale] 换成 LFU，访客只会<alive>互相淘汰</>。
    [night] 加了抖动，key <alive>陆续过期</>。
   *[hot-key] 加了锁，<alive>只有一个请求</>去查库。
}最慢的读取从 <refused>{ $before }</> 降到了 <alive>{ $wait }</>。
